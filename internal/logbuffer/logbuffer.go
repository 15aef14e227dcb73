// Package logbuffer gathers log lines, so that a busy service does not make a system call for each.
package logbuffer

import (
	"io"
	"sync"
	"time"

	"github.com/rs/zerolog"
)

const (
	maxDelay = 50 * time.Millisecond
	maxBytes = 32 << 10
)

// Writer holds whole lines for up to 50 ms. Warnings and errors go out at once.
type Writer struct {
	mu      sync.Mutex
	out     io.Writer
	pending []byte
}

// New returns a Writer for zerolog. Flush it before the program ends.
func New(out io.Writer) *Writer { return &Writer{out: out} }

// Write implements io.Writer, for lines that have no level.
func (w *Writer) Write(line []byte) (int, error) { return w.WriteLevel(zerolog.NoLevel, line) }

// WriteLevel implements zerolog.LevelWriter.
func (w *Writer) WriteLevel(level zerolog.Level, line []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	first := len(w.pending) == 0
	w.pending = append(w.pending, line...)
	switch {
	case level >= zerolog.WarnLevel || len(w.pending) >= maxBytes:
		w.flush()
	case first:
		time.AfterFunc(maxDelay, w.Flush)
	}
	return len(line), nil
}

// Flush writes what is held.
func (w *Writer) Flush() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.flush()
}

func (w *Writer) flush() {
	if len(w.pending) > 0 {
		_, _ = w.out.Write(w.pending) // There is nowhere to report a log that cannot be written.
		w.pending = w.pending[:0]
	}
}
