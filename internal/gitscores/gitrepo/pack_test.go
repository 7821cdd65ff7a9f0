package gitrepo

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"testing"

	"github.com/go-git/go-git/v5/plumbing"

	"github.com/score-trajectory/score-trajectory/internal/gittest"
)

// long is a history of 400 commits with a round in every hundredth.
func long(t *testing.T) (r *gittest.Repo, ids []string) {
	r = gittest.New(t)
	commits := make([]gittest.Imported, 400)
	for i := range commits {
		commits[i] = gittest.Imported{Message: "Prose", Files: files{"text": fmt.Sprint(i)}}
		if i > 0 {
			commits[i].Parents = []int{i - 1}
		}
		if i%100 == 0 {
			commits[i].Message, commits[i].Files["scores/a"] = fmt.Sprint("Round ", 1+i/100), fmt.Sprint(i)
		}
	}
	ids = r.Import(commits)
	r.Git("update-ref", "refs/heads/main", ids[len(ids)-1])
	return r, ids
}

var longRounds = []string{"Round 4", "Round 3", "Round 2", "Round 1"}

func find(t *testing.T, r *gittest.Repo, pattern string) []string {
	paths, err := filepath.Glob(filepath.Join(r.Dir, ".git", "objects", pattern))
	if len(paths) == 0 {
		t.Fatalf("no %s: %v", pattern, err)
	}
	return paths
}

func TestLeanIndexAgreesWithGoGit(t *testing.T) {
	t.Parallel()
	r, _ := long(t)
	index, err := readPackIndex(find(t, r, "pack/*.idx")[0])
	check(t, err)
	lean := index.(*leanIndex)
	info, err := os.Stat(find(t, r, "pack/*.pack")[0])
	check(t, err)
	for offset := range info.Size() {
		got, gotErr := lean.FindHash(offset)
		want, wantErr := lean.MemoryIndex.FindHash(offset)
		back, backErr := lean.FindOffset(want)
		if got != want || (gotErr == nil) != (wantErr == nil) || (backErr == nil) != (wantErr == nil) || want != plumbing.ZeroHash && back != offset {
			t.Fatalf("offset %d is %s (%v) and back %d (%v), want %s", offset, got, gotErr, back, backErr, want)
		}
	}
}

func TestPackWithWideOffsets(t *testing.T) {
	t.Parallel()
	r, ids := long(t)
	check(t, os.Remove(find(t, r, "pack/*.idx")[0]))
	r.Git("index-pack", "--index-version=2,1000", find(t, r, "pack/*.pack")[0])
	equal(t, versions(t, open(t, r.Dir), ID(ids[399]), WalkOptions{}), longRounds)
}

func TestFileLargerThanThePagesKept(t *testing.T) {
	t.Parallel()
	r := gittest.New(t)
	want := files{"scores/a": noise(1) + noise(2) + noise(3) + noise(4), "scores/b": noise(5)}
	id := ID(r.Import([]gittest.Imported{{Files: want}})[0])
	if !maps.Equal(contents(t, open(t, r.Dir), id, scores), want) {
		t.Error("the content differs")
	}
}

func TestCommitGraph(t *testing.T) {
	t.Parallel()
	r, ids := long(t)
	walk := func(wantGraph bool) {
		t.Helper()
		repo := open(t, r.Dir)
		equal(t, versions(t, repo, ID(ids[399]), WalkOptions{}), longRounds)
		equal(t, repo.graph() != nil, wantGraph)
	}
	walk(false)
	for _, tip := range []int{120, 250} {
		r.Git("update-ref", "refs/heads/main", ids[tip])
		r.Git("commit-graph", "write", "--reachable", "--split=no-merge")
		walk(true)
	}
	check(t, os.Remove(find(t, r, "info/commit-graphs/*.graph")[0]))
	walk(false)

	check(t, os.RemoveAll(find(t, r, "info/commit-graphs")[0]))
	r.Git("commit-graph", "write", "--reachable")
	walk(true)
	path := find(t, r, "info/commit-graph")[0]
	data, err := os.ReadFile(path)
	check(t, errors.Join(err, os.Remove(path)))
	data[len(data)/2]++
	check(t, os.WriteFile(path, data, 0o644))
	walk(false)
}
