//go:build e2e

package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/score-trajectory/score-trajectory/internal/gittest"
)

const complaint = "The new sampling paragraph no longer says how sites were excluded."

// review is a reviewer's report of one round. Only Methodological Rigor varies.
func review(round, rigor int, remark string) gittest.Files {
	return gittest.Files{fmt.Sprintf("reviews/round%d/methods.md", round): fmt.Sprintf(`# Review, round %d

| Dimension | Score | Notes |
|---|---|---|
| Originality | 68 | |
| Methodological Rigor | %d | %s |
| Evidence Sufficiency | 60 | |
| Argument Coherence | 55 | |
| Writing Quality | 70 | |
| Overall | 67 | |
`, round, rigor, remark)}
}

// regressedPaper has round 1 on main, and is on a branch called revision whose round 2
// takes Methodological Rigor from 80 to 71. A later commit stands on top of that.
func regressedPaper(t *testing.T) *gittest.Repo {
	t.Helper()
	paper := gittest.New(t)
	paper.Commit("Write the paper", gittest.Files{"paper.md": "# Methods\n\nWe left out three flooded sites.\n"})
	paper.Commit("Add round 1", review(1, 80, "Sound."))
	paper.Git("switch", "--quiet", "--create", "revision")
	paper.Commit("Revise", gittest.Files{"paper.md": "# Methods\n\nWe sampled sites\n"})
	paper.Commit("Add round 2", review(2, 71, complaint))
	paper.Commit("Fix a typo", gittest.Files{"paper.md": "# Methods\n\nWe sampled sites.\n"})
	return paper
}

// shallowCheckout is what actions/checkout leaves by default: one commit, detached.
func shallowCheckout(t *testing.T, remote, ref string) string {
	t.Helper()
	checkout := gittest.New(t)
	checkout.Git("fetch", "--quiet", "--depth=1", remote, ref+":refs/remotes/origin/"+strings.SplitN(ref, "/", 3)[2])
	checkout.Git("checkout", "--quiet", "--detach", "FETCH_HEAD")
	return checkout.Dir
}
