-- Times are Unix microseconds. Rules are kept one a line, with a line break before and after.
CREATE TABLE demur_decisions (
    id            text COLLATE "C" PRIMARY KEY,
    tenant        text COLLATE "C" NOT NULL,
    decided_at    bigint NOT NULL,
    task          text NOT NULL,
    buyer         text COLLATE "C" NOT NULL,
    brand         text NOT NULL,
    outcome       text NOT NULL,
    code          text NOT NULL,
    rulebook_hash text NOT NULL,
    rules         text NOT NULL,
    shadow_rules  text NOT NULL,
    budget        double precision,
    claim         bytea,
    replay_case   bytea,
    judged        bytea,
    answer        bytea
);

CREATE INDEX demur_decisions_by_time ON demur_decisions (tenant, decided_at, id);
CREATE INDEX demur_decisions_by_buyer ON demur_decisions (tenant, buyer, decided_at);

CREATE TABLE demur_claims (
    claim       bytea PRIMARY KEY,
    digest      text NOT NULL,
    decision_id text COLLATE "C" NOT NULL,
    claimed_at  bigint NOT NULL
);

CREATE INDEX demur_claims_by_time ON demur_claims (claimed_at);

CREATE TABLE demur_probes (
    buyer      bytea PRIMARY KEY,
    expires_at bigint NOT NULL,
    brackets   bytea NOT NULL
) WITH (fillfactor = 80);
