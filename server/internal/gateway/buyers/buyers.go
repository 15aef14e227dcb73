// Package buyers tells from a caller's tokens who the buyer is, by a file of hashed tokens.
package buyers

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/rs/zerolog"
)

const (
	maxFileBytes = 16 << 20
	rereadAfter  = time.Second
)

// Directory is a buyers file, which is read again when it changes. A nil Directory admits
// everyone, with no id.
type Directory struct {
	path    string
	logger  zerolog.Logger
	current atomic.Pointer[listing]

	reading sync.Mutex
	checked time.Time
	content []byte
	failure string
}

// Open reads a buyers file.
func Open(path string, logger zerolog.Logger) (*Directory, error) {
	directory := &Directory{path: path, logger: logger, checked: time.Now()}
	if err := directory.load(); err != nil {
		return nil, err
	}
	return directory, nil
}

func (d *Directory) load() error {
	file, err := os.Open(d.path)
	if err != nil {
		return fmt.Errorf("buyers file: %w", err)
	}
	defer file.Close()
	content, err := io.ReadAll(io.LimitReader(file, maxFileBytes+1))
	switch {
	case err != nil:
		return fmt.Errorf("buyers file: %w", err)
	case len(content) > maxFileBytes:
		return fmt.Errorf("buyers file %s is larger than %d MiB", d.path, maxFileBytes>>20)
	case d.content != nil && bytes.Equal(content, d.content):
		return nil
	}
	parsed, err := parse(content)
	if err != nil {
		return fmt.Errorf("buyers file %s: %w", d.path, err)
	}
	d.content = content
	d.current.Store(parsed)
	d.logger.Info().Int("tokens", len(parsed.byHash)).Msg("read the buyers file")
	return nil
}

// refresh keeps the last good listing when the file is broken, and says so once.
func (d *Directory) refresh(now time.Time) {
	if !d.reading.TryLock() {
		return
	}
	defer d.reading.Unlock()
	if now.Sub(d.checked) < rereadAfter {
		return
	}
	d.checked = now
	if err := d.load(); err == nil {
		d.failure = ""
	} else if err.Error() != d.failure {
		d.failure = err.Error()
		d.logger.Error().Err(err).Msg("keeping the buyers as they were")
	}
}

// Identify returns the buyer's facts, which must not be changed, and whether the caller is let in.
// Tokens that belong to different buyers are refused, since upstream might believe either.
func (d *Directory) Identify(tokens []string, now time.Time) (buyer map[string]any, admitted bool) {
	if d == nil {
		return nil, true
	}
	d.refresh(now)
	current := d.current.Load()
	for i, token := range tokens {
		sum := sha256.Sum256([]byte(token))
		owner := current.byHash[hex.EncodeToString(sum[:])]
		if i > 0 && owner["id"] != buyer["id"] {
			return nil, false
		}
		buyer = owner
	}
	return buyer, buyer != nil || current.admitUnlisted
}
