BEGIN TRANSACTION;
CREATE TABLE demur_claims (
    claim       BLOB NOT NULL PRIMARY KEY,
    digest      TEXT NOT NULL,
    decision_id TEXT NOT NULL,
    claimed_at  INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
INSERT INTO "demur_claims" VALUES(X'CCA1EF538F7EA0B07382535F446DBE9C','digest','01a5d0a0-0000-7000-8000-000000000001',7259371200000000);
CREATE TABLE demur_decisions (
    id            TEXT NOT NULL UNIQUE,
    tenant        TEXT NOT NULL,
    decided_at    INTEGER NOT NULL,
    task          TEXT NOT NULL,
    buyer         TEXT NOT NULL,
    brand         TEXT NOT NULL,
    outcome       TEXT NOT NULL,
    code          TEXT NOT NULL,
    rulebook_hash TEXT NOT NULL,
    rules         TEXT NOT NULL,
    shadow_rules  TEXT NOT NULL,
    budget        REAL,
    claim         BLOB,
    replay_case   BLOB,
    judged        BLOB,
    answer        BLOB
) STRICT;
INSERT INTO "demur_decisions" VALUES('01a5d0a0-0000-7000-8000-000000000001','harborlight',7259371200000000,'get_products','"odd\x00buyer"','brand.example','declined','BUDGET_TOO_LOW','sha256:abc','
floor
minimum
','
trial
',12500.5,X'CCA1EF538F7EA0B07382535F446DBE9C',X'7B22627564676574223A2031323530302E357D',X'5B7B226465636C696E6573223A5B5D7D5D',X'7B227A223A312C2261223A225C7530303030227D');
CREATE TABLE demur_migrations (version integer PRIMARY KEY);
INSERT INTO "demur_migrations" VALUES(1);
CREATE TABLE demur_probes (
    id         INTEGER PRIMARY KEY,
    buyer      BLOB NOT NULL,
    expires_at INTEGER NOT NULL,
    brackets   BLOB NOT NULL
) STRICT;
INSERT INTO "demur_probes" VALUES(7259371200000000,X'857A617E8CFF47D06131A5F361FC7C87',7259976000000000,X'01A3E1F4935B0919B3401C0000000000007FF0000000000000000000080000069A343DDE000000069A343DDE000000069A343DDE000000069A343DDE000000069A343DDE000000069A343DDE000000069A343DDE000000069A343DDE00');
CREATE INDEX demur_decisions_by_time ON demur_decisions
    (tenant, decided_at, id, outcome, task, buyer, brand, rules, shadow_rules, budget);
CREATE INDEX demur_claims_by_time ON demur_claims (claimed_at);
COMMIT;
