package gl

// keepFrames is about how many frames a texture or a mesh stays on the card unused.
const keepFrames = 8192

// cache holds the card's copies of things. Each is sent when it is first drawn.
type cache[K comparable, V any] struct {
	send    func(K) V
	free    func(V)
	entries map[K]*entry[V]
	now     uint64
}

type entry[V any] struct {
	value V
	used  uint64
}

func newCache[K comparable, V any](send func(K) V, free func(V)) *cache[K, V] {
	return &cache[K, V]{send: send, free: free, entries: map[K]*entry[V]{}}
}

func (c *cache[K, V]) get(key K) *V {
	e := c.entries[key]
	if e == nil {
		e = &entry[V]{value: c.send(key)}
		c.entries[key] = e
	}
	e.used = c.now
	return &e.value
}

// tick starts a frame.
func (c *cache[K, V]) tick() {
	c.now++
	if c.now%keepFrames == 0 {
		c.drop(c.now - keepFrames)
	}
}

func (c *cache[K, V]) clear() { c.drop(c.now + 1) }

// drop frees whatever was last used before a frame.
func (c *cache[K, V]) drop(before uint64) {
	for key, e := range c.entries {
		if e.used < before {
			c.free(e.value)
			delete(c.entries, key)
		}
	}
}
