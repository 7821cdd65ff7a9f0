package gate_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/score-trajectory/score-trajectory/internal/gate"
	"github.com/score-trajectory/score-trajectory/internal/gitscores/gitrepo"
	"github.com/score-trajectory/score-trajectory/internal/gittest"
	"github.com/score-trajectory/score-trajectory/internal/trajectory"
)

// A commit between the baseline round and the fork is damaged, so a check that reads it fails.
func TestBriefCheckWalksPastTheForkOnlyToListChanges(t *testing.T) {
	r := gittest.New(t)
	baseline := r.Commit("Round 1", gittest.Files{"paper.md": "# Methods\nFirst.\n", "scores/round-1.yml": "originality: 80\noverall: 70\n"})
	var prose []string
	for i := range 4 {
		prose = append(prose, r.Commit("Reword", gittest.Files{"paper.md": fmt.Sprintf("# Methods\nDraft %d.\n", i)}))
	}
	fork, heads := prose[3], map[trajectory.Outcome]string{}
	for outcome, files := range map[trajectory.Outcome]gittest.Files{
		trajectory.OutcomeNoNewScores: {"paper.md": "# Methods\nLast.\n"},
		trajectory.OutcomePass:        {"scores/round-2.yml": "originality: 80\noverall: 71\n"},
		trajectory.OutcomeRegression:  {"scores/round-2.yml": "originality: 70\noverall: 70\n"},
	} {
		r.Git("checkout", "-q", "--detach", fork)
		heads[outcome] = r.Commit("Revise", files)
	}
	check := func(outcome trajectory.Outcome, brief bool) (gate.Result, error) {
		repo, err := gitrepo.Open(r.Dir, gitrepo.Options{})
		if err != nil {
			t.Fatal(err)
		}
		defer repo.Close()
		return gate.Check(repo, gate.Request{Head: gitrepo.ID(heads[outcome]), Base: gitrepo.ID(fork), Brief: brief})
	}

	result, err := check(trajectory.OutcomeRegression, true)
	if err != nil {
		t.Fatal(err)
	}
	if paper := result.Report.Papers[0]; paper.ChangesSince != baseline || len(paper.Changes) != 1 {
		t.Errorf("changes since %s: %v; want Methods since %s", paper.ChangesSince, paper.Changes, baseline)
	}

	object := filepath.Join(r.Dir, ".git", "objects", prose[0][:2], prose[0][2:])
	if err := errors.Join(os.Remove(object), os.WriteFile(object, []byte("damaged"), 0o644)); err != nil {
		t.Fatal(err)
	}
	for outcome := range heads {
		if _, err := check(outcome, false); gate.ExitCode(err) != gate.ExitFailure {
			t.Errorf("%s in full: got %v, want a failure of git", outcome, err)
		}
		switch result, err := check(outcome, true); {
		case outcome == trajectory.OutcomeRegression:
			if gate.ExitCode(err) != gate.ExitFailure {
				t.Errorf("%s in brief: got %v, want a failure of git", outcome, err)
			}
		case err != nil || result.Report.Papers[0].Outcome != outcome:
			t.Errorf("%s in brief: got %v, %v", outcome, result.Report.Papers, err)
		}
	}
}
