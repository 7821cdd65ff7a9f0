package gate

import (
	"errors"
	"slices"

	"github.com/score-trajectory/score-trajectory/internal/gitscores/gitrepo"
	"github.com/score-trajectory/score-trajectory/internal/report"
	"github.com/score-trajectory/score-trajectory/internal/trajectory"
)

// Log is the process summary up to the request's head. The base plays no part.
func Log(repo *gitrepo.Repo, request Request) (report.Log, error) {
	request.Base, request.Mode = "", Local
	r, source, err := start(repo, request)
	if err != nil {
		return report.Log{}, err
	}
	settings := source.settings.WithScores(request.Scores)
	log := report.Log{Head: string(request.Head)}
	for _, own := range settings.Papers() {
		j, err := r.newJob(own, settings)
		if err != nil {
			return report.Log{}, err
		}
		paper, err := j.log()
		if err != nil {
			return report.Log{}, err
		}
		log.Papers = append(log.Papers, paper)
	}
	return log, nil
}

func (j *job) log() (report.PaperLog, error) {
	history, err := j.reader.History(j.span.Head)
	if err != nil {
		return report.PaperLog{}, err
	}
	paper := report.PaperLog{Name: j.settings.Name, HistoryCut: history.Cut, Notices: history.Notices}
	if n := len(history.Rounds); n > 0 {
		newest := history.Rounds[n-1]
		if err := errors.Join(newest.Errors...); err != nil {
			return paper, err
		}
		paper.Notices = append(paper.Notices, newest.Notices...)
	}
	rounds := history.Scored()
	for i, round := range rounds {
		past := rounds[:i]
		if j.settings.BaselineFirst {
			past = rounds[:min(i, 1)]
		}
		var baseline trajectory.Round
		if len(past) > 0 {
			baseline = past[len(past)-1]
		}
		paper.Steps = append(paper.Steps, report.Step{Comparison: trajectory.Compare(baseline, round, j.settings.Rules, j.anchors(past, rounds)...)})
	}
	if len(rounds) > 1 {
		paper.Drift = trajectory.Compare(rounds[0], rounds[len(rounds)-1], j.settings.Rules)
	}
	j.placeDecisions(&paper, rounds)
	notices, err := j.unread(len(rounds) == 0)
	paper.Notices = append(paper.Notices, notices...)
	return paper, err
}

func (j *job) placeDecisions(paper *report.PaperLog, rounds []trajectory.Round) {
	for _, e := range j.ledger.head {
		if e.Paper != paper.Name {
			continue
		}
		i := roundOf(e, rounds)
		if i < 0 {
			paper.Notices = append(paper.Notices, trajectory.Notice{
				Code:    "decision-without-round",
				Message: "The " + e.Choice.Title() + " decision by " + e.By + " was made on " + e.Round + ", which is not among these rounds.",
			})
			continue
		}
		step := &paper.Steps[i]
		// A note of restored text repeats the Revert that it carries out.
		if n := len(step.Decisions); n == 0 || e.Restored == nil || !e.Repeats(step.Decisions[n-1]) {
			step.Decisions = append(step.Decisions, e.Decision)
		}
		if e.Restored != nil {
			step.Restored = slices.Concat(step.Restored, e.Restored.Sections, e.Restored.Files)
		}
	}
}

// RoundCommits lists the commits that brought the log's rounds.
func RoundCommits(log report.Log) []string {
	var commits []string
	for _, paper := range log.Papers {
		for _, step := range paper.Steps {
			if c := step.Current.Commit; c != "" && !slices.Contains(commits, c) {
				commits = append(commits, c)
			}
		}
	}
	return commits
}

// AddDecisions puts pull requests' decisions, given by commit, on the rounds that
// they were made on. Of several rounds from one pull request, that is the one
// with the decided numbers, or else the last.
func AddDecisions(log *report.Log, byCommit map[string][]trajectory.Decision) {
	type identity struct {
		pullRequest int
		choice      trajectory.Choice
		at          int64
	}
	for _, paper := range log.Papers {
		placed := map[identity]bool{}
		for _, exact := range []bool{true, false} {
			for i := range slices.Backward(paper.Steps) {
				step := &paper.Steps[i]
				for _, d := range byCommit[step.Current.Commit] {
					id, falls := identity{d.PullRequest, d.Choice, d.At.UnixNano()}, d.Falls.Of(paper.Name)
					// A label without a record has no numbers, and belongs where there was something to decide.
					fits := len(falls) > 0 || len(d.Falls) == 0 && len(step.Checkpoint()) > 0
					if !placed[id] && fits && (!exact || falls.Equal(step.Falls(paper.Name))) {
						placed[id] = true
						addLabelDecision(step, d)
					}
				}
				slices.SortStableFunc(step.Decisions, func(a, b trajectory.Decision) int { return a.At.Compare(b.At) })
			}
		}
	}
}

// addLabelDecision lets a Revert label stand in place of the note that carried it
// out, which names whoever ran `revert` and not who decided.
func addLabelDecision(step *report.Step, label trajectory.Decision) {
	if label.Choice == trajectory.Revert && len(step.Restored) > 0 {
		step.Decisions = slices.DeleteFunc(step.Decisions, func(d trajectory.Decision) bool {
			return d.Choice == trajectory.Revert && d.PullRequest == 0 && d.Reason == ""
		})
	}
	step.Decisions = append(step.Decisions, label)
}
