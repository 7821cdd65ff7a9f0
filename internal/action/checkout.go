package action

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/score-trajectory/score-trajectory/internal/gate"
	"github.com/score-trajectory/score-trajectory/internal/gitscores/gitrepo"
)

var errNoCheckout = errors.New("the workspace holds no checkout of the repository")

// span names what to judge, as the event does.
type span struct {
	head string
	// base is a commit. Without it, the tip of the branch serves, if one is named.
	base, branch string
	mode         gate.Mode
}

// judged is the gate's result, before any label.
type judged struct {
	gate.Result
	// base is the commit that the head was compared with.
	base string
	err  error
}

func (r *run) check(s span) judged {
	if r.inputs.fault != nil {
		return judged{err: r.inputs.fault}
	}
	dir, err := findCheckout(cmp.Or(r.env.Getenv("GITHUB_WORKSPACE"), r.env.Dir), r.env.Dir, path.Base(r.env.Getenv("GITHUB_REPOSITORY")))
	if err != nil {
		return judged{err: err}
	}
	repo, err := gitrepo.Open(dir, gitrepo.Options{Remote: gitrepo.Remote{URL: r.repositoryURL(), Token: r.token}})
	if err != nil {
		return judged{err: err}
	}
	defer repo.Close()
	request := gate.Request{BaseName: s.branch, Mode: s.mode, Config: r.inputs.config, Scores: r.inputs.scores}
	if request.Head, err = repo.Resolve(s.head); err != nil {
		return judged{err: err}
	}
	if request.Base, err = r.baseOf(repo, s); err != nil {
		return judged{err: err}
	}
	result, err := gate.Check(repo, request)
	return judged{Result: result, base: string(request.Base), err: err}
}

// baseOf asks the server for a branch's tip, because the event's may be stale. A
// full checkout has just fetched that tip itself, so its own serves when git's server cannot be reached.
func (r *run) baseOf(repo *gitrepo.Repo, s span) (gitrepo.ID, error) {
	switch {
	case s.base != "":
		return repo.Resolve(s.base)
	case s.branch == "":
		return "", nil
	}
	tip, err := repo.RemoteTip(s.branch)
	if err == nil {
		return tip, nil
	}
	tip, ownErr := repo.Resolve("refs/remotes/origin/" + s.branch)
	if ownErr != nil {
		return "", err
	}
	r.advise(fmt.Sprintf("The checkout's own origin/%s served as the base: %v.", s.branch, err))
	return tip, nil
}

// findCheckout looks in the workspace, and one or two folders down for a
// checkout made with `path:`. Among several it takes the one named like the repository.
func findCheckout(workspace, dir, name string) (string, error) {
	for _, top := range []string{workspace, dir} {
		if _, err := os.Stat(filepath.Join(top, ".git")); err == nil {
			return top, nil
		}
	}
	found := checkoutsBelow(workspace, 2)
	if i := slices.IndexFunc(found, func(dir string) bool { return filepath.Base(dir) == name }); i >= 0 {
		return found[i], nil
	}
	switch len(found) {
	case 0:
		return "", fmt.Errorf("%w; add the step `uses: actions/checkout@v7` before this one (it needs git on the runner)", errNoCheckout)
	case 1:
		return found[0], nil
	}
	return "", fmt.Errorf("%w that can be told from the others; check it out without `path:`, or with `path: %s`", errNoCheckout, name)
}

func checkoutsBelow(dir string, depth int) []string {
	// A folder that cannot be listed holds no checkout that could be read.
	entries, _ := os.ReadDir(dir)
	var found []string
	for _, e := range entries {
		below := filepath.Join(dir, e.Name())
		if _, err := os.Stat(filepath.Join(below, ".git")); err == nil {
			found = append(found, below)
		} else if e.IsDir() && depth > 1 {
			found = append(found, checkoutsBelow(below, depth-1)...)
		}
	}
	return found
}
