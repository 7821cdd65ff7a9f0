package gate

import (
	"slices"

	"github.com/score-trajectory/score-trajectory/internal/config"
	"github.com/score-trajectory/score-trajectory/internal/report"
	"github.com/score-trajectory/score-trajectory/internal/scorefile/layout"
	"github.com/score-trajectory/score-trajectory/internal/trajectory"
)

// withoutSettings names the paper that is read without the branch's settings, beside those read with them.
const withoutSettings = "Without the new settings"

// enable lets the branch say what to read where the base's settings give an error.
// Without it, no pull request could add the setting that an error asks for.
func (r *run) enable(source source, fault error) (Result, error) {
	result, err := r.judge(*source.proposed)
	if err != nil {
		return Result{}, fault
	}
	repair := source.repair(fault)
	repair.Enables = true
	result.Report.Repairs = append(result.Report.Repairs, repair)
	return result, nil
}

// widen also judges the rounds that only the branch's globs bring in. Once merged
// they are a baseline, so no later check would judge them.
func (r *run) widen(result *Result, proposed config.Settings) error {
	base := Result{jobs: slices.Clone(result.jobs)}
	for _, own := range proposed.WithScores(r.request.Scores).Papers() {
		if slices.ContainsFunc(result.Report.Papers, func(p report.Paper) bool { return p.Name == own.Name && len(p.Rows) > 0 }) {
			continue
		}
		j, err := r.newJob(own, proposed)
		if err != nil {
			return err
		}
		paper, found, err := j.compareBeyond(base.selects)
		if err != nil {
			return err
		}
		if found {
			result.makeRoom(own.Name)
			result.add(j, paper)
		}
	}
	return nil
}

// compareBeyond reports whether the paper has a new round with a file that is not yet read.
func (j *job) compareBeyond(read func(name string) bool) (paper report.Paper, found bool, err error) {
	tree, err := j.reader.At(j.span.Head)
	if err != nil || !slices.ContainsFunc(tree.Inputs, func(in layout.Input) bool { return !read(in.File.Path) }) {
		return paper, false, err
	}
	paper, err = j.compare()
	return paper, len(paper.Rows) > 0 && slices.ContainsFunc(paper.Current.Files, func(name string) bool { return !read(name) }), err
}

// makeRoom takes out the paper without a new round that one of this name stands in for.
func (r *Result) makeRoom(name string) {
	switch i := slices.IndexFunc(r.Report.Papers, func(p report.Paper) bool { return p.Name == name || p.Name == "" }); {
	case i < 0:
	case len(r.Report.Papers[i].Rows) == 0:
		r.remove(i)
	default:
		r.Report.Papers[i].Name = withoutSettings
	}
}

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
		result.remove(0)
	} else {
		plain.Name = withoutSettings
	}
	result.add(j, plain)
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
