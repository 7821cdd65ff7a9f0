package gitrepo

import (
	"slices"
	"sync"
	"sync/atomic"
)

// Preload reads the small chosen files of a commit into the cache on another core, which alone may use sel.
// It starts at the last, to meet a caller who starts at the first, and passes over what it cannot read.
func (r *Repo) Preload(at ID, sel Selector) (stop func()) {
	const small, room = 128 << 10, int(cacheSize / 2)
	var (
		own     = r.twin()
		stopped atomic.Bool
		reader  sync.WaitGroup
	)
	reader.Go(func() {
		defer own.Close()
		entries, _ := own.committedFiles(at.hash(), sel)
		size := 0
		for _, entry := range slices.Backward(entries) {
			if size > room || stopped.Load() {
				return
			}
			obj, _ := own.objects.read(entry.Blob.hash(), small)
			size += len(obj.data)
		}
	})
	return func() {
		stopped.Store(true)
		reader.Wait()
	}
}
