package gate

import (
	"slices"

	"github.com/score-trajectory/score-trajectory/internal/config"
	"github.com/score-trajectory/score-trajectory/internal/report"
	"github.com/score-trajectory/score-trajectory/internal/trajectory"
)

// guard judges once more with no settings at all. A branch that brings the first
// settings says what to read, and `ignore`, `aliases` or `scale` could make a
// regression vanish.
func (r *run) guard(result *Result) error {
	defaults := config.Default().WithScores(r.request.Scores)
	j, err := r.newJob(defaults.Top, defaults)
	if err != nil {
		return err
	}
	// The branch's settings may be there for the very files that do not read without them.
	j.reader.SkipBroken = true
	plain, err := j.compare()
	if err != nil && ExitCode(err) == ExitFailure {
		return err
	}
	papers := result.Report.Papers
	if !hides(papers, plain) {
		return nil
	}
	plain.Notices = append(plain.Notices, trajectory.Notice{
		Code: "settings-hide-regression",
		Message: "This is what the score files give without the settings that this branch adds, which would hide it. " +
			"If those settings are right, decide Proceed; they apply in full once merged.",
	})
	if len(papers) == 1 && len(papers[0].Checkpoint()) == 0 {
		result.Report.Papers, result.jobs = nil, nil
	} else {
		plain.Name = "Without the new settings"
	}
	result.Report.Papers, result.jobs = append(result.Report.Papers, plain), append(result.jobs, j)
	return nil
}

// hides reports whether plain has something at its checkpoint that the papers do
// not. A dimension that is only named or scaled otherwise, in files that the
// papers read too, is what the settings are for.
func hides(papers []report.Paper, plain report.Paper) bool {
	var read []string
	held := map[trajectory.Key]bool{}
	for _, p := range papers {
		read = append(read, p.Files...)
		for _, row := range p.Checkpoint() {
			held[row.Key] = true
		}
	}
	leftOut := slices.ContainsFunc(plain.Files, func(name string) bool { return !slices.Contains(read, name) })
	return slices.ContainsFunc(plain.Checkpoint(), func(row trajectory.Row) bool {
		return !held[row.Key] && (row.Status == trajectory.Regression || leftOut)
	})
}
