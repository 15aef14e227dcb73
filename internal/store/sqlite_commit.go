package store

import (
	"context"
	"database/sql"
	"errors"
	"maps"
	"strings"
	"sync"
	"time"

	sqlite3 "modernc.org/sqlite/lib"
)

// maxUnsaved bounds the buyers whose brackets wait in memory while commits fail.
const maxUnsaved = 20_000

func (db *sqliteDB) prepareInserts(ctx context.Context) error {
	var errs [4]error
	db.dataVersion, errs[3] = db.writer.PrepareContext(ctx, selectDataVersion)
	db.inserts.decision, errs[0] = db.writer.PrepareContext(ctx,
		`INSERT INTO demur_decisions (`+decisionColumns+`, claim) VALUES (?`+strings.Repeat(", ?", 15)+`)`)
	db.inserts.claim, errs[1] = db.writer.PrepareContext(ctx,
		`INSERT INTO demur_claims (`+claimColumns+`) VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING`)
	db.inserts.brackets, errs[2] = db.writer.PrepareContext(ctx,
		`INSERT INTO demur_probes (buyer, expires_at, brackets) VALUES (?, ?, ?)
		ON CONFLICT DO UPDATE SET expires_at = excluded.expires_at, brackets = excluded.brackets`)
	return errors.Join(errs[:]...)
}

// commit saves every unsaved bracket along with the batch, so a call waits for the disk once.
// Its deadline is busy_timeout: a write to a file cannot be called off.
func (db *sqliteDB) commit(_ context.Context, batch []*write) error {
	unsaved := db.unsaved.all()
	if len(batch) == 0 && len(unsaved) == 0 {
		return nil
	}
	tx, err := db.writer.Begin()
	if err != nil {
		return err
	}
	defer tx.Rollback() //nolint:errcheck // It fails only after Commit.

	var version int64
	if err := tx.Stmt(db.dataVersion).QueryRow().Scan(&version); err != nil {
		return err
	}
	db.mirror.notice(version)

	insertBrackets := tx.Stmt(db.inserts.brackets)
	for buyer, row := range unsaved {
		if _, err := insertBrackets.Exec(buyer[:], row.expiresAt, row.brackets); err != nil {
			return err
		}
	}
	insertClaim, insertDecision := tx.Stmt(db.inserts.claim), tx.Stmt(db.inserts.decision)
	for _, w := range batch {
		if w.lost, err = loses(insertClaim, w); err == nil && !w.lost {
			_, err = insertDecision.Exec(w.decision...)
		}
		if err != nil {
			return err
		}
	}
	if err := tx.Commit(); err != nil {
		return err
	}
	db.unsaved.drop(unsaved)
	return nil
}

// loses tries to take a write's idempotency key, and reports whether another call has it.
func loses(insertClaim *sql.Stmt, w *write) (bool, error) {
	if w.claim == nil {
		return false, nil
	}
	result, err := insertClaim.Exec(w.claim...)
	if err != nil {
		return false, err
	}
	inserted, err := result.RowsAffected()
	return inserted == 0, err
}

func (db *sqliteDB) blamesRow(err error) bool {
	code := sqliteCode(err)
	return code == sqlite3.SQLITE_CONSTRAINT || code == sqlite3.SQLITE_TOOBIG || code == sqlite3.SQLITE_FULL
}

func (db *sqliteDB) brackets(ctx context.Context, buyer digest) (brackets []byte, err error) {
	if row := db.unsaved.get(buyer); row != nil {
		return row.brackets, nil
	}
	if brackets, known := db.mirror.get(buyer); known {
		return brackets, nil
	}
	if err = db.lookup(ctx, selectBrackets, []any{buyer[:]}, &brackets); err != nil && !errors.Is(err, sql.ErrNoRows) {
		return nil, err
	}
	db.mirror.put(buyer, brackets)
	return brackets, nil
}

// swapBrackets has nothing to compare: a file has no replicas, and the caller holds the buyer's lock.
func (db *sqliteDB) swapBrackets(_ context.Context, buyer digest, _, updated []byte, expiry time.Time) (bool, error) {
	if !db.unsaved.put(buyer, &bracketsRow{brackets: updated, expiresAt: expiry.UnixMicro()}) {
		return false, errors.New("too many probes are waiting to be written")
	}
	db.mirror.put(buyer, updated)
	return true, nil
}

type bracketsRow struct {
	brackets  []byte
	expiresAt int64
}

// unsavedBrackets holds the brackets that are newer than the file's. Each stays until it is
// committed, so a buyer's next call finds it either here or there.
type unsavedBrackets struct {
	mu   sync.Mutex
	rows map[digest]*bracketsRow
}

func (u *unsavedBrackets) get(buyer digest) *bracketsRow {
	u.mu.Lock()
	defer u.mu.Unlock()
	return u.rows[buyer]
}

func (u *unsavedBrackets) put(buyer digest, row *bracketsRow) bool {
	u.mu.Lock()
	defer u.mu.Unlock()
	if u.rows == nil {
		u.rows = map[digest]*bracketsRow{}
	}
	if len(u.rows) >= maxUnsaved {
		return false
	}
	u.rows[buyer] = row
	return true
}

func (u *unsavedBrackets) all() map[digest]*bracketsRow {
	u.mu.Lock()
	defer u.mu.Unlock()
	return maps.Clone(u.rows)
}

// drop forgets the rows that were saved, but not those that have been replaced meanwhile.
func (u *unsavedBrackets) drop(saved map[digest]*bracketsRow) {
	u.mu.Lock()
	defer u.mu.Unlock()
	maps.DeleteFunc(u.rows, func(buyer digest, row *bracketsRow) bool { return saved[buyer] == row })
	if len(u.rows) == 0 {
		u.rows = nil // A map never shrinks.
	}
}
