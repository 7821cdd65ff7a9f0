package gitrepo

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/score-trajectory/score-trajectory/internal/gittest"
)

func TestResolveAgreesWithGit(t *testing.T) {
	t.Parallel()
	r := cloneOf(t, paper(t).Dir)
	r.Git("switch", "--quiet", "--create", "revision/two", "HEAD~1")
	r.Commit("Side", files{"side": "x"})
	r.Git("merge", "--quiet", "--no-edit", "main")
	r.Git("tag", "light", "HEAD~1")
	r.Git("tag", "-am", "Submitted", "v1", "HEAD~2")
	r.Git("-c", "advice.nestedTag=false", "tag", "-am", "Again", "v1-again", "v1")
	r.Git("branch", "light", "main")
	r.Git("branch", "config", "main")
	r.Git("branch", "beef", "main")
	r.Git("fetch", "--quiet", "origin", "main")
	head := r.Git("rev-parse", "HEAD")
	revs := []string{
		"HEAD", "@", "HEAD~", "HEAD~0", "HEAD~3", "HEAD^", "HEAD^0", "HEAD^2", "HEAD^2~2", "@^^", "main", "revision/two", "refs/heads/main",
		"heads/light", "light", "config", "beef", "v1", "v1^{}", "v1^{commit}~1", "v1-again", "origin", "origin/main~1", "FETCH_HEAD",
		head, head[:7], strings.ToUpper(head[:9]), r.Git("rev-parse", "--short", "v1"),
	}
	var want []string
	for _, rev := range revs {
		want = append(want, rev+"^{commit}")
	}
	want = strings.Fields(r.Git(append([]string{"rev-parse"}, want...)...))
	for range 2 {
		repo := open(t, r.Dir)
		for i, rev := range revs {
			if got := resolve(t, repo, rev); got != ID(want[i]) {
				t.Errorf("%s is %s, want %s", rev, got, want[i])
			}
		}
		r.Git("gc", "--quiet")
	}

	repo := open(t, r.Dir)
	for _, rev := range []string{
		"", "nope", "main/x", "revision", "HEAD~9", "HEAD^3", "HEAD~99999999999999999999", "HEAD^{tree}", "HEAD~x", "HEAD:side", "HEAD@{1}", "~1",
		"main..HEAD", "../config", "refs/../HEAD", "/", "a b", "a\x00b", "%s", "0000", strings.Repeat("0", 40), strings.Repeat("a", 40),
		strings.Repeat("x", 5000), r.Git("rev-parse", "HEAD^{tree}"), r.Git("rev-parse", "--short", "HEAD:side"),
	} {
		if _, err := repo.Resolve(rev); !errors.Is(err, ErrUnknownRevision) {
			t.Errorf("%.50q: got %.200v, want an unknown revision", rev, err)
		}
	}
}

func TestResolveEdges(t *testing.T) {
	t.Parallel()
	r := gittest.New(t)
	_, err := open(t, r.Dir).Resolve("HEAD")
	failsWith(t, err, ErrUnknownRevision, "no commit yet")

	commits := make([]gittest.Imported, 1000)
	for i := range commits {
		commits[i].Message = fmt.Sprint(i)
	}
	ids := r.Import(commits)
	slices.Sort(ids)
	twin := slices.IndexFunc(ids[1:], func(id string) bool { i, _ := slices.BinarySearch(ids, id); return ids[i-1][:4] == id[:4] })
	_, err = open(t, r.Dir).Resolve(ids[twin][:4])
	failsWith(t, err, ErrUnknownRevision, "several commits")

	r.Git("update-ref", "refs/remotes/origin/develop", ids[0])
	equal(t, resolve(t, open(t, r.Dir), "develop"), ID(ids[0]))

	r.Write(files{".git/refs/heads/main": ""})
	_, err = open(t, r.Dir).Resolve("HEAD")
	failsWith(t, err, nil, "refs/heads/main", "git fsck")

	_, err = open(t, gittest.Checkout(t, paper(t).Dir, "main", 1).Dir).Resolve("HEAD~1")
	failsWith(t, err, ErrMissing, "git fetch --unshallow")
}

func TestCommit(t *testing.T) {
	t.Parallel()
	r := paper(t)
	parent := r.Git("rev-parse", "HEAD")
	r.Write(files{"commit": "tree " + r.Git("rev-parse", "HEAD^{tree}") + "\nparent " + parent + "\n" +
		"author Author <a@example.org> 1 +0000\ncommitter Author <a@example.org> 1767600000 -0330\n" +
		"gpgsig -----BEGIN PGP SIGNATURE-----\n \n committer abc\n -----END PGP SIGNATURE-----\n\nRound 3\n\nparent of all\n"})
	id := ID(r.Git("hash-object", "-w", "-t", "commit", "commit"))
	got, err := open(t, r.Dir).Commit(id)
	check(t, err)
	equal(t, got, Commit{id, []ID{ID(parent)}, time.Unix(1767600000, 0), "Round 3"})
	equal(t, got.Time.Format("-0700"), "-0330")
}

func TestDefaultBranch(t *testing.T) {
	t.Parallel()
	const commit, pushed = "commit --allow-empty -qm more", "update-ref refs/remotes/origin/main HEAD"
	origin := paper(t)
	for name, c := range map[string]struct {
		clone       bool
		commands    []string
		branch, tip string
	}{
		"main":                      {false, []string{"branch master HEAD~1", "switch -qc revision"}, "main", "main"},
		"master":                    {false, []string{"branch -m master", "switch -qc revision"}, "master", "master"},
		"the only branch":           {false, []string{"branch -m paper"}, "paper", "paper"},
		"no usual name":             {false, []string{"branch -m paper", "branch revision"}, "", ""},
		"origin/HEAD first":         {true, []string{"update-ref refs/remotes/origin/live HEAD~1", "remote set-head origin live"}, "live", "origin/live"},
		"stale origin/HEAD":         {true, []string{"symbolic-ref refs/remotes/origin/HEAD refs/remotes/origin/gone"}, "main", "main"},
		"only under origin":         {true, []string{"switch -qc revision", "branch -D main"}, "main", "origin/main"},
		"a single branch":           {true, []string{"branch -m revision", "update-ref -d refs/remotes/origin/main"}, "", ""},
		"local is ahead":            {true, []string{"branch revision", commit, "switch -q revision"}, "main", "main"},
		"local is behind":           {true, []string{"switch -qc revision", "branch -f main HEAD~1"}, "main", "origin/main"},
		"diverged, built on local":  {true, []string{"reset -q --hard HEAD~1", commit, "switch -qc revision"}, "main", "main"},
		"diverged, built on origin": {true, []string{"reset -q --hard HEAD~1", commit, "switch -qc revision origin/main", commit, pushed}, "main", "origin/main"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := cloneOf(t, origin.Dir)
			if !c.clone {
				r.Git("remote", "remove", "origin")
			}
			for _, command := range c.commands {
				r.Git(strings.Fields(command)...)
			}
			branch, tip, err := open(t, r.Dir).DefaultBranch()
			if c.branch == "" {
				failsWith(t, err, ErrNoDefaultBranch, "--base")
				return
			}
			check(t, err)
			equal(t, []string{branch, string(tip)}, []string{c.branch, r.Git("rev-parse", c.tip)})
		})
	}
}

func TestBranch(t *testing.T) {
	t.Parallel()
	r := gittest.New(t)
	is := func(want string) {
		t.Helper()
		got, err := open(t, r.Dir).Branch()
		check(t, err)
		equal(t, got, want)
	}
	is("main")
	r.Commit("Draft", nil)
	r.Git("switch", "-qc", "revision/two")
	is("revision/two")
	r.Git("switch", "-q", "--detach")
	is("")
}

func TestIsElsewhere(t *testing.T) {
	for origin, want := range map[string]bool{
		"https://example.org/Lab/Paper.git": false, "git@example.org:lab/paper.git": false, "file:///srv/lab/paper/": false, "": false,
		"https://example.org/fork/paper": true, "git@example.org:other-lab/paper.git": true,
	} {
		if got := isElsewhere(origin, "https://example.org/lab/paper"); got != want {
			t.Errorf("%q: got %v", origin, got)
		}
	}
}
