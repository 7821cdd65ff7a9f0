package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/score-trajectory/score-trajectory/internal/trajectory"
)

// Falls is the regression set of the whole run: what a decision made now is bound to.
func (r Report) Falls() trajectory.Falls {
	falls := r.repairFalls()
	for _, p := range r.Papers {
		falls = append(falls, p.Falls(p.Name)...)
	}
	return falls
}

func (r Report) repairFalls() trajectory.Falls {
	var falls trajectory.Falls
	for _, repair := range r.Repairs {
		d := trajectory.Dimension{Key: trajectory.Key(repair.Path + "@" + repair.Version), Name: repair.Path}
		falls = append(falls, trajectory.Fall{Paper: repair.Paper, Dimension: d, Status: trajectory.Repaired})
	}
	return falls
}

// Decide applies a decision to each paper whose whole checkpoint it covers, in
// place of any earlier one. A targeted fix is followed up whether it covers or not.
func (r *Report) Decide(d trajectory.Decision) {
	if len(r.Repairs) > 0 && d.Falls.Covers(r.repairFalls()) {
		r.RepairsAccepted = nil
		if d.Choice == trajectory.Proceed {
			r.RepairsAccepted = &d
		}
	}
	for i := range r.Papers {
		p := &r.Papers[i]
		if falls := p.Falls(p.Name); len(falls) > 0 && d.Falls.Covers(falls) {
			p.Decision, p.Recovery = &d, nil
		}
		if d.Choice == trajectory.TargetedFix {
			p.FollowUp(d.Falls)
		}
	}
}

// FollowUp sets Recovery from the falls that a targeted fix was decided on. It
// does nothing while the scores are still those.
func (p *Paper) FollowUp(decided trajectory.Falls) {
	decided = decided.Of(p.Name)
	if len(decided) == 0 || decided.Equal(p.Falls(p.Name)) {
		return
	}
	p.Recovery = nil
	for _, row := range p.Rows {
		if was, targeted := decided.Find(p.Name, row.Key); targeted || row.Checkpoint {
			p.Recovery = append(p.Recovery, Recovery{Dimension: row.Dimension, Targeted: targeted, Was: was.After, Row: row})
		}
	}
}

// Decision is the decision that settles the run, or nil if any checkpoint has none.
func (r Report) Decision() *trajectory.Decision {
	if slices.ContainsFunc(r.Papers, func(p Paper) bool { return len(p.Checkpoint()) > 0 && p.Decision == nil }) {
		return nil
	}
	for _, p := range r.Papers {
		if p.Decision != nil {
			return p.Decision
		}
	}
	return r.RepairsAccepted
}

// Lapse says why a decision does not cover what is at the checkpoint now.
func Lapse(d trajectory.Decision, now trajectory.Falls) string {
	var reasons []string
	for _, f := range d.Falls.Uncovered(now) {
		reasons = append(reasons, lapseOf(f, d.Falls))
	}
	return fmt.Sprintf("The %s decision by %s has lapsed: %s.", d.Choice.Title(), d.By, strings.Join(reasons, "; "))
}

func lapseOf(f trajectory.Fall, decided trajectory.Falls) string {
	name := f.Name
	if f.Paper != "" {
		name += " (" + f.Paper + ")"
	}
	was, shown := decided.Find(f.Paper, f.Key)
	switch {
	case f.Status == trajectory.Repaired:
		return "this version of " + name + " was not on show"
	case !shown:
		return name + " was not at the checkpoint then"
	case f.Status != was.Status:
		return fmt.Sprintf("%s was %s then and is %s now", name, was.Status, f.Status)
	case !f.Before.Equal(was.Before):
		return fmt.Sprintf("the baseline of %s was %s then and is %s now", name, was.Before.Format(2), f.Before.Format(2))
	case f.After.AtLeast(was.After):
		return fmt.Sprintf("the panel's median for %s was %s then and is %s now", name, was.Median, f.Median)
	}
	return fmt.Sprintf("%s was %s then and is %s now", name, was.After.Format(2), f.After.Format(2))
}
