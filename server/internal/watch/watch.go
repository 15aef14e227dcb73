// Package watch tells when a file or a rulebook's folder has changed and come to rest. It polls, since change
// notifications miss network disks and the swapped links of Kubernetes volumes.
package watch

import (
	"context"
	"errors"
	"fmt"
	"hash/maphash"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"
)

const (
	// Larger files are told apart by size and time alone.
	maxHashedBytes = 1 << 20
	// maxEntries and maxDepth end a walk through links that lead in circles.
	maxEntries = 20_000
	maxDepth   = 16

	settleTime  = 100 * time.Millisecond
	settleTries = 20
)

// ErrChanging is returned for files that are still being written.
var ErrChanging = errors.New("the files are still being written: try again in a moment")

// rulebookFile matches the files in a folder whose content counts. Of the rest only the name does, or
// a ledger or a log kept beside the rules would never let the folder come to rest.
var rulebookFile = regexp.MustCompile(`\.rego$|^(data|cases)\.(ya?ml|json)$`)

var seed = maphash.MakeSeed()

// Path follows one file or folder. It is not safe for concurrent use.
type Path struct {
	path string
	// seen is the fingerprint at the last look, and read the one whose content was last read.
	seen, read uint64
}

// New starts to follow a path, which counts as unread.
func New(path string) *Path { return &Path{path: path, seen: fingerprint(path)} }

// Due reports whether the path differs from what was last read, and is as it was at the last look.
func (p *Path) Due() bool {
	return p.unchanged() && p.seen != p.read
}

// Settle waits until the path has stayed the same for a moment.
func (p *Path) Settle(ctx context.Context) error {
	p.unchanged()
	for range settleTries {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(settleTime):
		}
		if p.unchanged() {
			return nil
		}
	}
	return ErrChanging
}

// Confirm is called after reading the path. It reports whether the path held still since the look
// before, and if so marks it as read. If not, what was read may be part old and part new.
func (p *Path) Confirm() bool {
	if !p.unchanged() {
		return false
	}
	p.read = p.seen
	return true
}

func (p *Path) unchanged() bool {
	before := p.seen
	p.seen = fingerprint(p.path)
	return p.seen == before
}

func fingerprint(path string) uint64 {
	w := walk{buffer: make([]byte, 32<<10)}
	w.hash.SetSeed(seed)
	w.add(path, 0)
	return w.hash.Sum64()
}

type walk struct {
	hash    maphash.Hash
	buffer  []byte
	entries int
}

// add hashes errors too: a path that becomes readable has changed.
func (w *walk) add(path string, depth int) {
	if w.entries++; w.entries > maxEntries || depth > maxDepth {
		return
	}
	info, err := os.Stat(path)
	switch {
	case err != nil:
	case info.IsDir():
		var entries []os.DirEntry
		entries, err = os.ReadDir(path)
		for _, entry := range entries {
			if !Ignored(entry.Name()) {
				w.add(filepath.Join(path, entry.Name()), depth+1)
			}
		}
	case info.Mode().IsRegular() && (depth == 0 || rulebookFile.MatchString(info.Name())):
		fmt.Fprintln(&w.hash, info.Size(), info.ModTime().UnixNano(), info.Mode())
		if info.Size() <= maxHashedBytes {
			err = w.addContent(path)
		}
	}
	fmt.Fprintln(&w.hash, path, err)
}

func (w *walk) addContent(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	_, err = io.CopyBuffer(&w.hash, io.LimitReader(file, maxHashedBytes), w.buffer)
	return err
}

// Ignored reports whether a name is hidden, or belongs to an editor's scratch file.
func Ignored(name string) bool {
	return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "#") || strings.HasPrefix(name, "~") || strings.HasSuffix(name, "~")
}
