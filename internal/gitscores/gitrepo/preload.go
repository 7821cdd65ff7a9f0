package gitrepo

import (
	"slices"
	"sync/atomic"
)

// Preload reads the small chosen files of a commit into the cache on another core, which alone may use sel.
func (r *Repo) Preload(at ID, sel Selector) (stop func()) {
	var e errand
	e.start(r, func(own *Repo) { own.preload(at, sel, &e.stopped) })
	return e.Stop
}

// preload starts at the last file, to meet a caller who starts at the first. It passes
// over what it cannot read: the caller then meets that itself, and fetches or fails.
func (r *Repo) preload(at ID, sel Selector, stopped *atomic.Bool) {
	const small, room = 128 << 10, int(cacheSize / 4)
	entries, _ := r.committedFiles(at.hash(), sel)
	size := 0
	for _, entry := range slices.Backward(entries) {
		if size > room || stopped.Load() {
			return
		}
		obj, _ := r.objects.read(entry.Blob.hash(), small)
		size += len(obj.data)
	}
}
