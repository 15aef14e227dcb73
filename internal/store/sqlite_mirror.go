package store

import (
	"context"
	"database/sql"
	"sync"
)

const (
	// mirrorBytes holds about 200,000 buyers with a few thresholds each.
	mirrorBytes = 32 << 20
	// mirrorEntryBytes is what an entry costs beside its brackets.
	mirrorEntryBytes = 64
)

// bracketMirror keeps a SQLite file's brackets in memory, since a read after each commit finds
// SQLite's own cache emptied. When it is full it starts again, and the file answers for the rest.
type bracketMirror struct {
	mu       sync.Mutex
	brackets map[digest][]byte
	size     int
	// whole is true while a buyer who is not here is not in the file either.
	whole bool
	// version is SQLite's data_version, which moves when another process writes to the file.
	version int64
}

const selectDataVersion = `PRAGMA data_version`

func (m *bracketMirror) load(ctx context.Context, writer *sql.DB) error {
	m.whole = true
	if err := writer.QueryRowContext(ctx, selectDataVersion).Scan(&m.version); err != nil {
		return err
	}
	rows, err := writer.QueryContext(ctx, `SELECT buyer, brackets FROM demur_probes`)
	if err != nil {
		return err
	}
	defer rows.Close()
	for m.whole && rows.Next() {
		var buyer, brackets []byte
		if err := rows.Scan(&buyer, &brackets); err != nil {
			return err
		}
		if len(buyer) == len(digest{}) {
			m.put(digest(buyer), brackets)
		}
	}
	return rows.Err()
}

func (m *bracketMirror) get(buyer digest) (brackets []byte, known bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	brackets, known = m.brackets[buyer]
	return brackets, known || m.whole
}

func (m *bracketMirror) put(buyer digest, brackets []byte) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if old, had := m.brackets[buyer]; had {
		m.size -= mirrorEntryBytes + cap(old)
	}
	if m.size > mirrorBytes {
		m.forget()
	}
	if m.brackets == nil {
		m.brackets = map[digest][]byte{}
	}
	m.brackets[buyer] = brackets
	m.size += mirrorEntryBytes + cap(brackets)
}

// notice gives up what is mirrored if another process has written to the file.
func (m *bracketMirror) notice(version int64) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if version != m.version {
		m.version = version
		m.forget()
	}
}

func (m *bracketMirror) forget() { m.brackets, m.size, m.whole = nil, 0, false }
