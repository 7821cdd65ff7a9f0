package gitrepo

import (
	"sync"
	"sync/atomic"
)

// errand is reading on another core that its caller can cut short.
type errand struct {
	stopped atomic.Bool
	reader  sync.WaitGroup
}

// start runs read with a twin of r. It should return soon after stopped is set.
func (e *errand) start(r *Repo, read func(own *Repo)) {
	own := r.twin()
	e.reader.Go(func() {
		defer own.Close()
		read(own)
	})
}

// Stop ends the reading where it is, and waits for that. What was read still serves.
func (e *errand) Stop() {
	e.stopped.Store(true)
	e.reader.Wait()
}
