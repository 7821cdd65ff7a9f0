package action

import (
	"cmp"
	"context"
	"slices"

	"github.com/score-trajectory/score-trajectory/internal/forge"
	"github.com/score-trajectory/score-trajectory/internal/gate"
	"github.com/score-trajectory/score-trajectory/internal/report"
	"github.com/score-trajectory/score-trajectory/internal/trajectory"
)

// onMergeGroup judges a queued pull request on top of those ahead of it.
func (r *run) onMergeGroup(ctx context.Context) verdict {
	g := r.event.MergeGroup
	number, ok := queuedNumber(g.HeadRef)
	if !ok || g.HeadSHA == "" || g.BaseSHA == "" {
		return r.event.incomplete("the head, the base, or a ref that ends in pr-NUMBER-COMMIT")
	}
	j := r.check(span{head: g.HeadSHA, base: g.BaseSHA, branch: branchName(g.BaseRef), mode: gate.PullRequest})
	if j.err != nil || len(j.Report.Falls()) == 0 {
		return j.verdict()
	}
	pull, err := r.api.PullRequest(ctx, number)
	if err == nil {
		j.Report, err = r.carryOver(ctx, j, pull, j.Report.Falls())
	}
	j.err = err
	return j.verdict()
}

// onPush judges what a push added, and counts the decisions of the pull requests that it merged.
func (r *run) onPush(ctx context.Context) verdict {
	e := r.event
	s := span{head: cmp.Or(e.After, r.env.Getenv("GITHUB_SHA")), mode: gate.Push}
	switch {
	case s.head == "":
		return e.incomplete("the pushed commit")
	case isNoCommit(s.head):
		return verdict{skipped: "Nothing was judged: the push deleted a branch or a tag."}
	case !isNoCommit(e.Before):
		s.base, s.branch = e.Before, branchName(e.Ref)
	case branchName(e.Ref) != e.Repository.DefaultBranch:
		// A new branch or tag has no "before": what it adds is what the default branch lacks.
		s.branch, s.mode = e.Repository.DefaultBranch, gate.Local
	}
	j := r.check(s)
	seen := map[int]bool{}
	for _, commit := range commitsToTrace(j.Report) {
		if j.err == nil && !j.Report.Passed() {
			j.Report, j.err = r.traceCommit(ctx, j, commit, seen)
		}
	}
	if j.Report.Passed() {
		j.Report.Undecided = nil // One pull request's label may fall short of what another's covers.
	}
	v := j.verdict()
	v.onPullRequest = false
	return v
}

// commitsToTrace lists where a checkpoint can have come from: the commits of the
// rounds since the baseline, and the head. A merge queue pushes several pull requests at once.
func commitsToTrace(rep report.Report) []string {
	if len(rep.Falls()) == 0 {
		return nil
	}
	var commits []string
	for _, p := range rep.Papers {
		baseline := slices.IndexFunc(p.History, func(round trajectory.Round) bool { return round.Label == p.Baseline.Label })
		for _, round := range p.History[baseline+1:] {
			if len(p.Checkpoint()) > 0 && round.Commit != "" && round.Commit != rep.Head && !slices.Contains(commits, round.Commit) {
				commits = append(commits, round.Commit)
			}
		}
	}
	return append(commits, rep.Head)
}

func (r *run) traceCommit(ctx context.Context, j judged, commit string, seen map[int]bool) (report.Report, error) {
	pulls, err := r.api.MergedWith(ctx, commit)
	for _, pull := range pulls {
		if err == nil && !seen[pull.Number] {
			seen[pull.Number] = true
			j.Report, err = r.carryOver(ctx, j, pull, undecidedFrom(j.Report, commit))
		}
	}
	return j.Report, err
}

// undecidedFrom is the part of the checkpoint that a commit's pull request has
// to answer for. One push can merge pull requests on several papers.
func undecidedFrom(rep report.Report, commit string) trajectory.Falls {
	return slices.DeleteFunc(rep.Falls(), func(f trajectory.Fall) bool {
		return f.Status != trajectory.Repaired && slices.ContainsFunc(rep.Papers, func(p report.Paper) bool {
			return p.Name == f.Paper && (p.Passed() || commit != rep.Head && commit != p.Current.Commit)
		})
	})
}

// carryOver applies a pull request's label to falls that are judged outside it.
// A label without a record counts, since the pull request's own check has judged it.
func (r *run) carryOver(ctx context.Context, j judged, pull forge.PullRequest, falls trajectory.Falls) (report.Report, error) {
	t := &thread{PullRequest: pull}
	if len(t.applied(j.Settings.Labels)) == 0 {
		return j.Report, nil
	}
	err := r.readComments(ctx, t)
	if err == nil {
		t.events, err = r.api.LabelEvents(ctx, t.Number)
	}
	if err != nil {
		return j.Report, err
	}
	return r.rule(t, j.Settings, falls, func(trajectory.AppliedLabel) bool { return true }).applyTo(j.Report), nil
}
