package asset

import (
	"fmt"
	"math"
)

// compiledKey cannot be that of a response, which starts with its partition.
func compiledKey(r Requester, key string) string {
	return string(pinOf(fmt.Appendf(nil, "compiled %#v %d %s", r.origin, r.zone, key)))
}

// LoadCompiled returns what StoreCompiled has kept for r's origin under a key.
func (f *Fetcher) LoadCompiled(r Requester, key string) (code []byte, ok bool) {
	e, ok := f.cache.load(compiledKey(r, key), math.MaxInt64)
	return e.data, ok
}

// StoreCompiled keeps a plugin's machine code in the cache, if there is one. No URL can name it.
func (f *Fetcher) StoreCompiled(r Requester, key string, code []byte) {
	if f.cache != nil {
		f.cache.store(compiledKey(r, key), entry{Sum: pinOf(code), data: code})
	}
}
