package comment_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/score-trajectory/score-trajectory/internal/comment"
	"github.com/score-trajectory/score-trajectory/internal/report/reporttest"
)

var onPullRequest = comment.Options{BlobURL: "https://forge.example/lab/paper/blob", PullRequest: true}

func TestGolden(t *testing.T) {
	for name, r := range reporttest.Reports() {
		reporttest.Golden(t, name+".md", comment.Body(r, onPullRequest))
	}
	reporttest.Golden(t, "regression-local.md", comment.Body(reporttest.Regression(), comment.Options{}))
	reporttest.Golden(t, "failure.md", comment.Failure(errors.New("scores/round-2.yml:4: every score is 10 or less; set `scale`"), 0))
	reporttest.Golden(t, "log.md", comment.Log(reporttest.LongLog(6)))
	reporttest.Golden(t, "files.md", comment.Files(reporttest.Files()))
}

// This is no golden file, so that -update cannot change it.
func TestReferenceTable(t *testing.T) {
	const want = `## Score Trajectory

| Dimension | Round 1 | Round 2 | Delta | Status |
|---|---:|---:|---:|---|
| Originality | 68 | 74 | +6 | Improved |
| Methodological Rigor | 80 | 78 | -2 | Warning |
| Evidence Sufficiency | 60 | 72 | +12 | Improved |
| Argument Coherence | 55 | 66 | +11 | Improved |
| Writing Quality | 70 | 71 | +1 | Improved |
| Literature Integration | 74 | 77 | +3 | Improved |
| Significance & Impact | 62 | 64 | +2 | Improved |
| Overall | 67 | 71 | +4 | Improved |

Regressions detected: 0 (Methodological Rigor -2 is a Warning, within the -3 tolerance)

Early-stop eligible: No (overall delta = +4 >= 3)
`
	if got := comment.Body(reporttest.Reference(), onPullRequest); !strings.Contains(got, want) {
		t.Errorf("the comment lacks the reference table:\n%s", got)
	}
}

func TestWithoutRepositoryNoCommandIsOffered(t *testing.T) {
	got := comment.Body(reporttest.Regression(), comment.Options{NoRepository: true})
	if strings.Contains(got, "score-trajectory") || strings.Contains(got, "label") || !strings.Contains(got, "**Targeted fix:**") {
		t.Errorf("want the three options without commands or labels:\n%s", got)
	}
}
