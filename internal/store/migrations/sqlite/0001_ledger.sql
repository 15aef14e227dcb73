-- Times are Unix microseconds. Rules are kept one a line, with a line break before and after.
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

-- One index that grows at its end and covers every filter. An index by buyer would cost each
-- decision a page write of its own.
CREATE INDEX demur_decisions_by_time ON demur_decisions
    (tenant, decided_at, id, outcome, task, buyer, brand, rules, shadow_rules, budget);

CREATE TABLE demur_claims (
    claim       BLOB NOT NULL PRIMARY KEY,
    digest      TEXT NOT NULL,
    decision_id TEXT NOT NULL,
    claimed_at  INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE INDEX demur_claims_by_time ON demur_claims (claimed_at);

-- A log: of a buyer's rows, the one with the highest id counts.
CREATE TABLE demur_probes (
    id         INTEGER PRIMARY KEY,
    buyer      BLOB NOT NULL,
    expires_at INTEGER NOT NULL,
    brackets   BLOB NOT NULL
) STRICT;
