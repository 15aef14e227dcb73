package main

import (
	"os"
	"runtime"
	"sync"
)

// tuneRuntime sets the Go runtime up for serving, once. It holds on to its result.
var tuneRuntime = sync.OnceValue(func() []byte {
	// The ledger's writer holds a processor while it waits for the disk, so there is one to spare.
	if os.Getenv("GOMAXPROCS") == "" {
		runtime.GOMAXPROCS(runtime.GOMAXPROCS(0) + 1)
	}
	// This keeps the collector from running many times a second on a heap of a few megabytes. It is
	// never touched, so it is not resident; a higher GOGC would multiply a large rulebook too.
	return make([]byte, 32<<20)
})
