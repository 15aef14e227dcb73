// Package bounded is a least-recently-used cache with a limit in bytes, for entries whose number
// and size other parties choose.
package bounded

import (
	"math"
	"sync"

	"github.com/hashicorp/golang-lru/v2/simplelru"
)

// overhead stands for the key and the bookkeeping of one entry.
const overhead = 256

// Cache is safe for concurrent use.
type Cache[K comparable, V any] struct {
	mutex   sync.Mutex
	entries *simplelru.LRU[K, entry[V]]
	free    int
}

type entry[V any] struct {
	value V
	size  int
}

// New returns a cache that holds about limit bytes.
func New[K comparable, V any](limit int) *Cache[K, V] {
	cache := &Cache[K, V]{free: limit}
	// The only error is for a count that is not positive.
	cache.entries, _ = simplelru.NewLRU(math.MaxInt, func(_ K, e entry[V]) { cache.free += e.size })
	return cache
}

// Put stores a value of about size bytes, and evicts the oldest until all fit.
func (c *Cache[K, V]) Put(key K, value V, size int) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.entries.Remove(key)
	c.entries.Add(key, entry[V]{value, size + overhead})
	c.free -= size + overhead
	for c.free < 0 {
		c.entries.RemoveOldest()
	}
}

// Get returns a stored value.
func (c *Cache[K, V]) Get(key K) (V, bool) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	found, ok := c.entries.Get(key)
	return found.value, ok
}
