package gitrepo

import (
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/score-trajectory/score-trajectory/internal/gittest"
)

// history draws commits with criss-cross and octopus merges, and several roots.
func history(t *rapid.T, skewed bool) []gittest.Imported {
	commits := make([]gittest.Imported, rapid.IntRange(2, 60).Draw(t, "commits"))
	for i := range commits {
		second := i / 3
		if skewed {
			second = rapid.IntRange(0, 20).Draw(t, "second")
		}
		commits[i] = gittest.Imported{Message: fmt.Sprint(i), When: time.Unix(1e9+int64(second), 0)}
		if n := min(i, rapid.SampledFrom([]int{1, 2, 1, 2, 1, 3, 0, 1}).Draw(t, "parents")); n > 0 {
			commits[i].Parents = rapid.SliceOfNDistinct(rapid.IntRange(max(0, i-6), i-1), n, n, rapid.ID).Draw(t, "parents")
		}
	}
	return commits
}

// gitBases asks git for all best common ancestors.
func gitBases(t *rapid.T, dir string, a, b ID) []string {
	cmd := exec.Command("git", "merge-base", "--all", string(a), string(b))
	cmd.Dir, cmd.Env = dir, gittest.Env(time.Time{})
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); !ok || exit.ExitCode() != 1 {
		check(t, err)
	}
	return strings.Fields(string(out))
}

func agreesWithGit(t *rapid.T, repo *Repo, bases []string, a, b ID) {
	got, err := repo.MergeBase(a, b)
	if len(bases) == 0 {
		failsWith(t, err, ErrNoMergeBase)
		return
	}
	check(t, err)
	if !slices.Contains(bases, string(got)) {
		t.Fatalf("got %s, want one of %s", got, bases)
	}
	ours, err := repo.Commit(got)
	check(t, err)
	gits, err := repo.Commit(ID(bases[0]))
	check(t, err)
	equal(t, ours.Time, gits.Time)
	below, err := repo.IsAncestor(a, b)
	check(t, err)
	equal(t, below, bases[0] == string(a))
}

func TestMergeBaseAgreesWithGit(t *testing.T) {
	t.Parallel()
	r := gittest.New(t)
	rapid.Check(t, func(t *rapid.T) {
		ids := r.Import(history(t, rapid.Bool().Draw(t, "skewed")))
		repo, err := Open(r.Dir, Options{})
		check(t, err)
		defer repo.Close()
		for range 8 {
			a, b := ID(rapid.SampledFrom(ids).Draw(t, "a")), ID(ids[len(ids)-1-rapid.IntRange(0, min(5, len(ids)-1)).Draw(t, "b")])
			agreesWithGit(t, repo, gitBases(t, r.Dir, a, b), a, b)
		}
	})
}

// A shallow clone gives the answer of the whole history, or says that it cannot.
func TestMergeBaseInShallowClones(t *testing.T) {
	t.Parallel()
	root := t.TempDir()
	server := gittest.Hosted(t, root, "lab/paper")
	remote, _ := serve(t, gittest.Handler(root, token))
	rapid.Check(t, func(rt *rapid.T) {
		skewed := rapid.Bool().Draw(rt, "skewed")
		ids := server.Import(history(rt, skewed))
		a, b := ID(ids[len(ids)-1]), ID(ids[len(ids)-1-rapid.IntRange(1, min(8, len(ids)-1)).Draw(rt, "b")])
		bases := gitBases(rt, server.Dir, a, b)
		server.Git("update-ref", "refs/heads/a", string(a))
		server.Git("update-ref", "refs/heads/b", string(b))
		clone := gittest.New(t)
		clone.Git("fetch", "--quiet", fmt.Sprint("--depth=", rapid.IntRange(1, 6).Draw(rt, "depth")), "file://"+server.Dir, string(a), string(b))

		got, err := open(t, clone.Dir).MergeBase(a, b)
		if !skewed && !errors.Is(err, ErrMissing) && !slices.Contains(bases, string(got)) && (len(bases) > 0 || !errors.Is(err, ErrNoMergeBase)) {
			rt.Fatalf("without a remote: got %q, %v, want one of %s", got, err, bases)
		}
		server.Git("config", "uploadpack.allowFilter", fmt.Sprint(rapid.Bool().Draw(rt, "filter")))
		agreesWithGit(rt, openRemote(t, clone.Dir, remote), bases, a, b)
	})
}

func TestMergeBaseReadsOnlyWhatItNeeds(t *testing.T) {
	t.Parallel()
	h := host(t)
	repo := open(t, h.Dir)
	fork, err := repo.MergeBase(h.head, h.main)
	check(t, err)
	equal(t, fork, h.fork)
	if repo.walked > 80 {
		t.Errorf("read %d commits for a fork 70 commits back", repo.walked)
	}

	shallow := gittest.Checkout(t, h.Dir, "refs/pull/1/merge", 3)
	_, err = open(t, shallow.Dir).MergeBase(h.head, h.main)
	failsWith(t, err, ErrMissing, "fetch-depth: 0")
}

// The long side of an old merge reaches further back than the fork's own history, and is cut there.
func TestMergeBaseAboveAnOldCut(t *testing.T) {
	t.Parallel()
	r := gittest.New(t)
	commits := []gittest.Imported{{Message: "Root"}}
	for i := range 20 {
		commits = append(commits, gittest.Imported{Message: "Main", Parents: []int{i}})
	}
	ids := r.Import(append(commits, gittest.Imported{Message: "Merge", Parents: []int{20, 8}}, gittest.Imported{Message: "Revision", Parents: []int{20}}))
	clone := gittest.New(t)
	clone.Git("fetch", "--quiet", "--depth=4", "file://"+r.Dir, ids[21], ids[22])
	fork, err := open(t, clone.Dir).MergeBase(ID(ids[21]), ID(ids[22]))
	check(t, err)
	equal(t, fork, ID(ids[20]))
}
