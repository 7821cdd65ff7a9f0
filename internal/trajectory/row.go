package trajectory

import "slices"

// Status says how a dimension moved from the baseline.
type Status string

// Every status that a row can have.
const (
	Improved      Status = "improved"
	Unchanged     Status = "unchanged"
	Warning       Status = "warning"
	Regression    Status = "regression"
	New           Status = "new"
	Dropped       Status = "dropped"
	NotComparable Status = "not-comparable"
)

// Row is one dimension, compared with the baseline.
type Row struct {
	Dimension
	// Before and After stand for the reviewers who count, not always the whole panel.
	Before, After Value
	// Median is the panel's median judgement now; no score for numbers.
	Median Value
	Status Status
	// Checkpoint tells whether the row holds the pull request.
	Checkpoint bool
	Tolerance  Number
	// Decimals is how many to show: one, or more where one would hide a crossed threshold.
	Decimals int
	// Computed marks an overall that was worked out because a round does not state it.
	Computed bool
	// Against names the earlier round that Before comes from, if it is not the baseline.
	Against string
	// Marks has an entry for each reviewer who scored the dimension in either round.
	Marks []Mark
	// Spread is the range of all current scores.
	Spread Spread
	// Comments are the current reviewers'.
	Comments []Comment
}

// Delta is current minus baseline. Judgements have none.
func (r Row) Delta() (Number, bool) { return difference(r.Before, r.After) }

// Counted is how many of the Marks entered the delta.
func (r Row) Counted() int {
	n := 0
	for _, m := range r.Marks {
		if m.Counted {
			n++
		}
	}
	return n
}

// Warns reports whether the row passes but asks for a look.
func (r Row) Warns() bool { return r.Status == Warning || r.Status == Dropped && !r.Checkpoint }

// newRow compares like with like: only reviewers who scored the dimension in
// both rounds count, unless the panel was replaced or there is no such reviewer.
func newRow(d Dimension, marks []Mark, replaced bool, tolerance Number) Row {
	everyone := replaced || !slices.ContainsFunc(marks, Mark.inBoth)
	var before, after, all panel
	for i, m := range marks {
		marks[i].Counted = everyone || m.inBoth()
		if m.After.Value.IsScore() {
			all = append(all, m.After.Value)
		}
		if marks[i].Counted && m.Before.Value.IsScore() {
			before = append(before, m.Before.Value)
		}
		if marks[i].Counted && m.After.Value.IsScore() {
			after = append(after, m.After.Value)
		}
	}
	row := Row{Dimension: d, Tolerance: tolerance, Marks: marks, Spread: all.spread()}
	row.judge(before, after)
	if !everyone && slices.ContainsFunc(marks, changedKind) {
		row.Status = NotComparable
	}
	return row
}

func changedKind(m Mark) bool { return m.inBoth() && m.Before.Value.kind != m.After.Value.kind }

// judge sets the row's values and status. A panel that mixes numbers and
// judgements is judged kind by kind, and the row shows the worst.
func (r *Row) judge(before, after panel) {
	r.Before, r.After, r.Median = before.shown(), after.shown(), Value{}
	switch {
	case len(before) == 0:
		r.Status = New
	case len(after) == 0:
		r.Status = Dropped
	case !slices.Equal(before.kinds(), after.kinds()):
		r.Status = NotComparable
	default:
		for i, k := range before.kinds() {
			b, a := before.sorted(k), after.sorted(k)
			var status Status
			var median Value
			if delta, ok := difference(b.shown(), a.shown()); ok {
				status = statusOfDelta(delta, r.Tolerance)
			} else {
				status, median = statusOfJudgements(b, a), a.median()
			}
			if i == 0 || severity(status) > severity(r.Status) {
				r.Before, r.After, r.Median, r.Status = b.shown(), a.shown(), median, status
			}
		}
	}
}

func severity(s Status) int { return slices.Index([]Status{Warning, Regression}, s) }

func statusOfDelta(delta, tolerance Number) Status {
	switch {
	case delta.Sign() > 0:
		return Improved
	case delta.Sign() == 0:
		return Unchanged
	case delta.Cmp(tolerance.Neg()) >= 0:
		return Warning
	}
	return Regression
}

// statusOfJudgements compares two sorted panels of one vocabulary.
func statusOfJudgements(before, after panel) Status {
	worst, _ := after[0].Cmp(before[0])
	median, _ := after.median().Cmp(before.median())
	step, _ := after[0].judgement.Grade()
	switch {
	case median < 0, worst < 0 && step == 0:
		return Regression
	case worst < 0:
		return Warning
	case worst > 0, median > 0:
		return Improved
	}
	return Unchanged
}

// decimalsFor finds how many decimals keep a delta on its own side of every threshold.
func decimalsFor(delta Number, thresholds ...Number) int {
	for decimals := 1; ; decimals++ {
		shown := delta.round(decimals)
		if !slices.ContainsFunc(thresholds, func(t Number) bool { return shown.Cmp(t) != delta.Cmp(t) }) {
			return decimals
		}
	}
}
