package gitrepo

import (
	"bytes"
	"cmp"
	"errors"
	"iter"

	"github.com/go-git/go-git/v5/plumbing"
)

// WalkOptions bound a walk through history.
type WalkOptions struct {
	// Fetch goes on past the end of a shallow clone, if fetching is possible.
	Fetch bool
	// MaxCommits is how many commits are looked at; 0 is no limit.
	MaxCommits int
	// HeadStart, if the walk comes to its commit, spares the stretch that it has covered. It must have the same Selector.
	HeadStart *HeadStart
	// Stop tells the commits at which a run ends even if the files stay the same.
	Stop func(ID) bool
}

// Version is a run of commits whose chosen files are the same.
type Version struct {
	// Commit is the oldest of the run: the one that brought the files.
	Commit Commit
	// Cut tells that the walk ended at Commit, and the run may go further back.
	Cut bool
}

// Versions walks back through first parents, and yields each version of the chosen files, newest first.
func (r *Repo) Versions(from ID, sel Selector, options WalkOptions) iter.Seq2[Version, error] {
	return func(yield func(Version, error) bool) {
		w := r.newWalk(sel, options)
		w.yield = yield
		defer w.stopLookahead()
		if err := w.run(from.hash()); err != nil {
			yield(Version{}, err)
		}
	}
}

type walk struct {
	repo    *Repo
	options WalkOptions
	sel     Selector
	yield   func(Version, error) bool
	// chosen remembers the selector's answers, since the same paths change again and again.
	chosen map[choice]bool
	seen   int
	ahead  *lookahead
}

func (r *Repo) newWalk(sel Selector, options WalkOptions) *walk {
	return &walk{repo: r, options: options, sel: sel, chosen: map[choice]bool{}}
}

type choice struct {
	path string
	kind Kind
}

// snapshot is a commit with its root tree.
type snapshot struct {
	commit
	root tree
}

func (w *walk) run(from plumbing.Hash) error {
	now, err := w.snapshot(from)
	if err != nil {
		return err
	}
	for now = w.skipAhead(now); len(now.parents) > 0; {
		stopped := w.options.Stop != nil && w.options.Stop(idOf(now.hash))
		if stopped && !w.endRun(now.commit, false) {
			return nil
		}
		before, changed, err := w.stepBack(now)
		switch {
		case errors.Is(err, ErrMissing):
			w.endRun(now.commit, true)
			return nil
		case err != nil:
			return err
		case changed && !stopped && !w.endRun(now.commit, false):
			return nil
		}
		now = w.skipAhead(before)
	}
	w.endRun(now.commit, false)
	return nil
}

// endRun yields a version, and reports whether the walk goes on.
func (w *walk) endRun(c commit, cut bool) bool {
	var err error
	if c.rest == nil { // only an outline
		c, err = w.repo.commit(c.hash)
	}
	return w.yield(Version{c.describe(), cut}, err) && err == nil
}

// snapshot reads the walk's next commit.
func (w *walk) snapshot(hash plumbing.Hash) (s snapshot, err error) {
	if w.seen++; w.seen >= lookaheadAfter && w.ahead == nil {
		w.ahead = w.repo.lookAhead(hash)
	}
	if w.ahead != nil {
		if s, ok := w.ahead.next(); ok {
			w.repo.countCommit()
			return s, nil
		}
	}
	if s.commit, err = w.repo.commit(hash); err == nil {
		s.root, err = w.repo.tree(s.tree)
	}
	return s, err
}

// stepBack reads the first parent and compares the chosen files. It is ErrMissing where the walk is cut.
func (w *walk) stepBack(now snapshot) (before snapshot, changed bool, err error) {
	if w.seen == w.options.MaxCommits {
		return before, false, ErrMissing
	}
	defer w.repo.SetFetching(w.repo.fetching)
	w.repo.fetching = w.repo.fetching && w.options.Fetch
	if before, err = w.snapshot(now.parents[0]); err == nil {
		changed, err = w.differ(now.root, before.root, "")
	}
	return before, changed, err
}

// differ reports whether two trees differ in a chosen file. It opens only the folders that changed.
func (w *walk) differ(a, b tree, prefix string) (bool, error) {
	for len(a) > 0 || len(b) > 0 {
		if size := a.itemSize(); size > 0 && bytes.HasPrefix(b, a[:size]) {
			a, b = a[size:], b[size:]
			continue
		}
		var x, y item
		x, y, a, b = nextPair(a, b)
		if changed, err := w.itemsDiffer(x, y, prefix); changed || err != nil {
			return changed, err
		}
	}
	return false, nil
}

// nextPair takes the first name off two trees. Where only one has it, the other's item has no hash.
func nextPair(a, b tree) (x, y item, restA, restB tree) {
	if len(a) > 0 {
		x, restA = a.next()
	}
	if len(b) > 0 {
		y, restB = b.next()
	}
	switch order := compareItems(x, y); {
	case len(b) == 0 || len(a) > 0 && order < 0:
		return x, item{name: x.name, kind: x.kind}, restA, b
	case len(a) == 0 || order > 0:
		return item{name: y.name, kind: y.kind}, y, a, restB
	}
	return x, y, restA, restB
}

// compareItems is git's order, in which a folder's name ends in a slash.
func compareItems(x, y item) int {
	n := min(len(x.name), len(y.name))
	after := func(it item) byte {
		if len(it.name) > n {
			return it.name[n]
		} else if it.kind == folder {
			return '/'
		}
		return 0
	}
	return cmp.Or(bytes.Compare(x.name[:n], y.name[:n]), cmp.Compare(after(x), after(y)))
}

func (w *walk) itemsDiffer(x, y item, prefix string) (bool, error) {
	path := prefix + string(x.name)
	if x.hash == y.hash && x.kind == y.kind || !w.chooses(path, x.kind) && !w.chooses(path, y.kind) {
		return false, nil
	}
	if x.kind != folder {
		return true, nil
	}
	a, err := w.repo.tree(x.hash)
	if err != nil {
		return false, err
	}
	b, err := w.repo.tree(y.hash)
	if err != nil {
		return false, err
	}
	return w.differ(a, b, path+"/")
}

func (w *walk) chooses(path string, kind Kind) bool {
	yes, known := w.chosen[choice{path, kind}]
	if !known {
		yes = chooses(w.sel, path, kind)
		w.chosen[choice{path, kind}] = yes
	}
	return yes
}
