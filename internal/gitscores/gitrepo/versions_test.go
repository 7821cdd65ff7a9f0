package gitrepo

import (
	"fmt"
	"maps"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/score-trajectory/score-trajectory/internal/gittest"
)

func TestVersions(t *testing.T) {
	t.Parallel()
	r := paper(t)
	prose := ID(r.Git("rev-parse", "HEAD~1"))
	r.Git("switch", "-qc", "revision")
	r.Commit("Round 3 on a branch", files{"scores/a.md": "75"})
	r.Git("switch", "-q", "main")
	r.Git("merge", "-q", "--no-ff", "-m", "Merge round 3", "revision")
	r.Git("update-index", "--chmod=+x", "scores/a.md")
	r.Git("commit", "-qm", "Change only a mode")
	repo := open(t, r.Dir)
	head := resolve(t, repo, "HEAD")

	equal(t, versions(t, repo, head, WalkOptions{}), []string{"Merge round 3", "Round 2", "Round 1"})
	equal(t, versions(t, repo, head, WalkOptions{MaxCommits: 5}), []string{"Merge round 3", "Round 2", "Round 1"})
	equal(t, versions(t, repo, head, WalkOptions{MaxCommits: 4}), []string{"Merge round 3", "Round 2", "Prose (cut)"})
	equal(t, versions(t, repo, head, WalkOptions{Stop: func(id ID) bool { return id == prose }}), []string{"Merge round 3", "Round 2", "Prose", "Round 1"})

	before := repo.walked
	for range repo.Versions(head, scores, WalkOptions{}) {
		break
	}
	equal(t, repo.walked-before, 3)

	shallow := open(t, gittest.Checkout(t, r.Dir, "main", 3).Dir)
	equal(t, versions(t, shallow, head, WalkOptions{Fetch: true}), []string{"Merge round 3", "Round 2 (cut)"})
}

// notB chooses the scores, but for one name.
type notB struct{ under }

func (n notB) File(path string) bool { return n.under.File(path) && !strings.HasSuffix(path, "/b") }

// A run ends exactly where the listing of the chosen files changes. The names
// sort differently as files and as folders, and turn from one into the other.
func TestVersionsAgreeWithListings(t *testing.T) {
	t.Parallel()
	r, sel := gittest.New(t), notB{scores}
	path := rapid.StringMatching(`(scores|scores\.md|text)(/(a|a\.md|a0|b)){0,2}`)
	rapid.Check(t, func(t *rapid.T) {
		commits := make([]gittest.Imported, 25)
		for i := range commits {
			commits[i].Message = fmt.Sprint(i)
			commits[i].Files = rapid.MapOfN(path, rapid.SampledFrom([]string{"1", "2", ""}), 0, 2).Draw(t, "files")
			if i > 0 {
				commits[i].Parents = []int{i - 1}
			}
		}
		ids := r.Import(commits)
		repo, err := Open(r.Dir, Options{})
		check(t, err)
		defer repo.Close()
		var got, want []ID
		for i := len(ids) - 1; i >= 0; i-- {
			if i == 0 || !maps.Equal(contents(t, repo, ID(ids[i]), sel), contents(t, repo, ID(ids[i-1]), sel)) {
				want = append(want, ID(ids[i]))
			}
		}
		for v, err := range repo.Versions(ID(ids[len(ids)-1]), sel, WalkOptions{}) {
			check(t, err)
			got = append(got, v.Commit.ID)
		}
		equal(t, got, want)
	})
}

func TestLongWalkShowsProgress(t *testing.T) {
	t.Parallel()
	r := gittest.New(t)
	commits := []gittest.Imported{{Message: "Round 1", Files: files{"scores/a": "1"}}}
	for i := range progressEvery {
		commits = append(commits, gittest.Imported{Message: "Prose", Parents: []int{i}})
	}
	ids := r.Import(commits)
	var heard []string
	repo := openWith(t, r.Dir, Options{Progress: func(s string) { heard = append(heard, s) }})
	equal(t, versions(t, repo, ID(ids[progressEvery]), WalkOptions{}), []string{"Round 1"})
	equal(t, heard, []string{"Reading history: 2000 commits"})
}

// However far a head start gets, and wherever the walk meets it, the versions are those of a walk without one.
func TestHeadStartChangesNoVersion(t *testing.T) {
	t.Parallel()
	r, ids := long(t)
	dirs := []string{r.Dir, gittest.Checkout(t, r.Dir, "main", 150).Dir}
	rapid.Check(t, func(t *rapid.T) {
		repo, err := Open(rapid.SampledFrom(dirs).Draw(t, "clone"), Options{})
		check(t, err)
		defer repo.Close()
		commit, limit := rapid.SampledFrom(ids), rapid.IntRange(0, len(ids))
		head, options := ID(ids[len(ids)-1]), WalkOptions{MaxCommits: limit.Draw(t, "limit")}
		if stop := ID(commit.Draw(t, "stop")); rapid.Bool().Draw(t, "stops") {
			options.Stop = func(id ID) bool { return id == stop }
		}
		walked := func() (all []string) {
			for v, err := range repo.Versions(head, scores, options) {
				check(t, err)
				all = append(all, fmt.Sprint(v.Commit.ID, v.Cut))
			}
			return all
		}
		want := walked()
		options.HeadStart = repo.HeadStart(ID(commit.Draw(t, "from")), scores, limit.Draw(t, "its limit"))
		defer options.HeadStart.Stop()
		if rapid.Bool().Draw(t, "finished") {
			options.HeadStart.reader.Wait()
		}
		equal(t, walked(), want)
	})
}

func TestHeadStartSparesItsCommits(t *testing.T) {
	t.Parallel()
	r, ids := long(t)
	repo := open(t, r.Dir)
	start := repo.HeadStart(ID(ids[390]), scores, 0)
	start.reader.Wait()
	for limit, want := range map[int]Version{
		0: {Commit: Commit{ID: ID(ids[300])}}, 101: {Commit: Commit{ID: ID(ids[300])}},
		100: {Commit{ID: ID(ids[300])}, true}, 99: {Commit{ID: ID(ids[301])}, true},
	} {
		before := repo.walked
		for v, err := range repo.Versions(ID(ids[399]), scores, WalkOptions{HeadStart: start, MaxCommits: limit}) {
			check(t, err)
			equal(t, Version{Commit{ID: v.Commit.ID}, v.Cut}, want)
			break
		}
		if read := repo.walked - before; limit != 99 && read > 11 {
			t.Errorf("with a limit of %d, %d commits were read", limit, read)
		}
	}
}

// Wherever a clone ends, before, in or between the batches that are read ahead, a long walk is cut there or fetches the rest.
func TestLongWalkInShallowClones(t *testing.T) {
	t.Parallel()
	r, ids := long(t)
	root, name := filepath.Split(r.Dir)
	remote, _ := serve(t, gittest.Handler(root, token))
	remote.URL = strings.Replace(remote.URL, "lab/paper", name, 1)
	head := ID(ids[len(ids)-1])
	for _, depth := range []int{lookaheadAfter - 1, lookaheadAfter, lookaheadAfter + batchSize - 1, 350} {
		repo := openRemote(t, gittest.Checkout(t, r.Dir, "main", depth).Dir, remote)
		var last Version
		for v, err := range repo.Versions(head, scores, WalkOptions{}) {
			check(t, err)
			last = v
		}
		equal(t, []any{last.Commit.ID, last.Cut}, []any{ID(ids[len(ids)-depth]), true})
		equal(t, versions(t, repo, head, WalkOptions{Fetch: true}), longRounds)
	}
	equal(t, versions(t, open(t, r.Dir), head, WalkOptions{MaxCommits: 350}), []string{"Round 4", "Round 3", "Round 2", "Prose (cut)"})
}
