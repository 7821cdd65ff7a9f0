package gitrepo

import "github.com/go-git/go-git/v5/plumbing"

// HeadStart walks back on another core for as long as the chosen files stay the same.
// It just ends at whatever it cannot read. A walk then meets that itself, and fetches or fails.
type HeadStart struct {
	errand
	from plumbing.Hash
	// reached lies this many steps back, and has the same chosen files.
	reached snapshot
	steps   int
}

// HeadStart begins a walk of at most maxCommits that Versions can take over. The caller has to Stop it.
func (r *Repo) HeadStart(from ID, sel Selector, maxCommits int) *HeadStart {
	h := &HeadStart{from: from.hash()}
	h.start(r, func(own *Repo) {
		w := own.newWalk(sel, WalkOptions{MaxCommits: maxCommits})
		defer w.stopLookahead()
		now, err := w.snapshot(h.from)
		for changed := false; err == nil && !changed; {
			if h.reached, h.steps = now, w.seen-1; len(now.parents) == 0 || h.stopped.Load() {
				return
			}
			now, changed, err = w.stepBack(now)
		}
	})
	return h
}

// skipAhead takes over from a head start at this commit, unless that would pass where the walk must end.
func (w *walk) skipAhead(now snapshot) snapshot {
	h := w.options.HeadStart
	if h == nil || h.from != now.hash || w.options.Stop != nil {
		return now
	}
	if h.Stop(); h.steps == 0 || w.options.MaxCommits > 0 && w.seen+h.steps > w.options.MaxCommits {
		return now
	}
	w.stopLookahead()
	w.seen += h.steps
	return h.reached
}
