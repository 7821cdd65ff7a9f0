package gitrepo

import (
	"sync"

	"github.com/go-git/go-git/v5/plumbing"
)

// lookahead reads the snapshots that a long walk will come to, on other cores:
// one goroutine follows first parents, and another adds their root trees.
// It just ends at whatever it cannot read. The walk then meets that itself, and fetches or fails.
type lookahead struct {
	ready   <-chan []snapshot
	batch   []snapshot
	done    chan struct{}
	readers sync.WaitGroup
}

const (
	// lookaheadAfter is the length of walk from which starting one pays.
	lookaheadAfter = 256
	batchSize      = 32
)

func (r *Repo) lookAhead(from plumbing.Hash) *lookahead {
	commits, snapshots := make(chan []snapshot, 2), make(chan []snapshot, 2)
	l := &lookahead{ready: snapshots, done: make(chan struct{})}
	l.start(r, commits, func(own *Repo) (batch []snapshot, more bool) {
		for len(batch) < batchSize {
			c, err := own.outline(from)
			if err != nil {
				return batch, false
			}
			if batch = append(batch, snapshot{commit: c}); len(c.parents) == 0 {
				return batch, false
			}
			from = c.parents[0]
		}
		return batch, true
	})
	l.start(r, snapshots, func(own *Repo) (batch []snapshot, more bool) {
		batch, more = <-commits
		for i := range batch {
			var err error
			if batch[i].root, err = own.tree(batch[i].tree); err != nil {
				return batch[:i], false
			}
		}
		return batch, more
	})
	return l
}

// start sends batches until there are no more.
func (l *lookahead) start(r *Repo, out chan<- []snapshot, read func(own *Repo) ([]snapshot, bool)) {
	own := r.twin()
	l.readers.Go(func() {
		defer close(out)
		defer own.Close()
		for more := true; more; {
			var batch []snapshot
			batch, more = read(own)
			select {
			case out <- batch:
			case <-l.done:
				return
			}
		}
	})
}

// next returns the next first parent, unless the lookahead has ended.
func (l *lookahead) next() (s snapshot, ok bool) {
	if len(l.batch) == 0 {
		if l.batch = <-l.ready; len(l.batch) == 0 {
			return s, false
		}
	}
	s, l.batch = l.batch[0], l.batch[1:]
	return s, true
}

func (w *walk) stopLookahead() {
	if w.ahead != nil {
		close(w.ahead.done)
		w.ahead.readers.Wait()
		w.ahead = nil
	}
}
