package gitrepo

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"sync/atomic"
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

// growing is a packed history in which the older versions of a text are deltas.
func growing(t *testing.T) (*gittest.Repo, []string) {
	r, text := gittest.New(t), noise(1)[:2000]
	commits := []gittest.Imported{{Files: files{"text": text, "other": "x"}}}
	for i := range 20 {
		text += fmt.Sprintln("A further line", i)
		commits = append(commits, gittest.Imported{Parents: []int{i}, Files: files{"text": text}})
	}
	ids := r.Import(commits)
	r.Git("update-ref", "refs/heads/main", ids[20])
	r.Git("repack", "-adfq")
	return r, ids
}

func find(t *testing.T, r *gittest.Repo, pattern string) []string {
	paths, err := filepath.Glob(filepath.Join(r.Dir, ".git", "objects", pattern))
	if len(paths) == 0 {
		t.Fatalf("no %s: %v", pattern, err)
	}
	return paths
}

// A delta's base that is not named here would be read anew, with its own bases, for every object that rests on it.
func TestLeanIndexNamesWhatWasRead(t *testing.T) {
	t.Parallel()
	r, ids := growing(t)
	repo := open(t, r.Dir)
	contents(t, repo, ID(ids[5]), only("text"))
	lean, err := repo.objects.packs[0].index()
	check(t, err)
	entries, err := lean.Entries()
	check(t, err)
	read := 0
	for entry, err := entries.Next(); err == nil; entry, err = entries.Next() {
		offset, err := lean.FindOffset(entry.Hash)
		check(t, err)
		equal(t, offset, int64(entry.Offset))
		want := plumbing.ZeroHash
		if _, cached := repo.objects.cache.Get(entry.Hash); cached {
			want, read = entry.Hash, read+1
		}
		got, err := lean.FindHash(offset)
		check(t, err)
		equal(t, got, want)
	}
	if asked := 3; read <= asked {
		t.Errorf("%d objects were read, so none was only a base", read)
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

func TestPreloadCachesOnlySmallChosenFiles(t *testing.T) {
	t.Parallel()
	r := gittest.New(t)
	content := files{"scores/a": "small", "scores/b": noise(1), "text": "not chosen"}
	id := ID(r.Import([]gittest.Imported{{Files: content}})[0])
	r.Git("update-ref", "refs/heads/main", string(id))
	r.Git("repack", "-adq")
	repo := open(t, r.Dir)
	repo.preload(id, scores, new(atomic.Bool))
	for path, text := range content {
		_, cached := repo.objects.cache.Get(blobID([]byte(text)).hash())
		equal(t, cached, path == "scores/a")
	}
}

// go-git caches an object that it could not inflate, under the zero hash.
func TestDamagedObjectSpoilsNoOther(t *testing.T) {
	t.Parallel()
	r, ids := growing(t)
	repo := open(t, r.Dir)
	spoilt := blobID([]byte("x")).hash()
	_, offset, err := repo.objects.packOf(spoilt)
	check(t, err)
	path := find(t, r, "pack/*.pack")[0]
	data, err := os.ReadFile(path)
	check(t, errors.Join(err, os.Remove(path)))
	clear(data[offset+1:][:2])
	check(t, os.WriteFile(path, data, 0o644))
	if _, err := repo.objects.read(spoilt, noLimit); err == nil {
		t.Fatal("the damaged object was read")
	}
	text := contents(t, repo, ID(ids[5]), only("text"))["text"]
	equal(t, string(blobID([]byte(text))), r.Git("rev-parse", ids[5]+":text"))
}
