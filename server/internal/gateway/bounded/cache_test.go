package bounded

import "testing"

func TestTheLeastRecentlyUsedGoesFirst(t *testing.T) {
	cache := New[string, int](2 * (1000 + overhead))
	for _, key := range []string{"a", "a", "b"} {
		cache.Put(key, 1, 1000)
	}
	cache.Get("a")
	cache.Put("c", 1, 1000)
	for key, want := range map[string]bool{"a": true, "b": false, "c": true} {
		if _, kept := cache.Get(key); kept != want {
			t.Errorf("%s kept: %t", key, kept)
		}
	}
	cache.Put("huge", 1, 1<<20)
	if _, kept := cache.Get("huge"); kept {
		t.Error("an entry above the limit was kept")
	}
}
