
CREATE TABLE demur_claims (
    claim bytea NOT NULL,
    digest text NOT NULL,
    decision_id text NOT NULL COLLATE pg_catalog."C",
    claimed_at bigint NOT NULL
);

CREATE TABLE demur_decisions (
    id text NOT NULL COLLATE pg_catalog."C",
    tenant text NOT NULL COLLATE pg_catalog."C",
    decided_at bigint NOT NULL,
    task text NOT NULL,
    buyer text NOT NULL COLLATE pg_catalog."C",
    brand text NOT NULL,
    outcome text NOT NULL,
    code text NOT NULL,
    rulebook_hash text NOT NULL,
    rules text NOT NULL,
    shadow_rules text NOT NULL,
    budget double precision,
    claim bytea,
    replay_case bytea,
    judged bytea,
    answer bytea
);

CREATE TABLE demur_migrations (
    version integer NOT NULL
);

CREATE TABLE demur_probes (
    buyer bytea NOT NULL,
    expires_at bigint NOT NULL,
    brackets bytea NOT NULL
)
WITH (fillfactor='80');

INSERT INTO demur_claims VALUES ('\xcca1ef538f7ea0b07382535f446dbe9c', 'digest', '01a5d0a0-0000-7000-8000-000000000001', 7259371200000000);

INSERT INTO demur_decisions VALUES ('01a5d0a0-0000-7000-8000-000000000001', 'harborlight', 7259371200000000, 'get_products', '"odd\x00buyer"', 'brand.example', 'declined', 'BUDGET_TOO_LOW', 'sha256:abc', '
floor
minimum
', '
trial
', 12500.5, '\xcca1ef538f7ea0b07382535f446dbe9c', '\x7b22627564676574223a2031323530302e357d', '\x5b7b226465636c696e6573223a5b5d7d5d', '\x7b227a223a312c2261223a225c7530303030227d');

INSERT INTO demur_migrations VALUES (1);

INSERT INTO demur_probes VALUES ('\x857a617e8cff47d06131a5f361fc7c87', 7259976000000000, '\x01a3e1f4935b0919b3401c0000000000007ff0000000000000000000080000069a343dde000000069a343dde000000069a343dde000000069a343dde000000069a343dde000000069a343dde000000069a343dde000000069a343dde00');

ALTER TABLE ONLY demur_claims
    ADD CONSTRAINT demur_claims_pkey PRIMARY KEY (claim);

ALTER TABLE ONLY demur_decisions
    ADD CONSTRAINT demur_decisions_pkey PRIMARY KEY (id);

ALTER TABLE ONLY demur_migrations
    ADD CONSTRAINT demur_migrations_pkey PRIMARY KEY (version);

ALTER TABLE ONLY demur_probes
    ADD CONSTRAINT demur_probes_pkey PRIMARY KEY (buyer);

CREATE INDEX demur_claims_by_time ON demur_claims USING btree (claimed_at);

CREATE INDEX demur_decisions_by_buyer ON demur_decisions USING btree (tenant, buyer, decided_at);

CREATE INDEX demur_decisions_by_time ON demur_decisions USING btree (tenant, decided_at, id);

