package scorefile

import (
	"cmp"
	"slices"

	"github.com/score-trajectory/score-trajectory/internal/scorefile/vocab"
	"github.com/score-trajectory/score-trajectory/internal/trajectory"
)

// statedOverall picks the overall that some lanes state for a seat: one in a table before one
// in prose, and the nearest to the dimensions. A disagreement is a notice.
func (r *reader) statedOverall(lanes []*lane, s *seat) (overall trajectory.Score, found bool, err *Error) {
	main := s.main
	lanes = slices.DeleteFunc(slices.Clone(lanes), func(l *lane) bool {
		return l.total == nil || l.total.ofPanel && l.sheet.hasPanel || l != main && (isQuoted(l.total.label) || !sumsUp(l, main))
	})
	distance := func(l *lane) int { return max(l.total.line-main.sheet.LastLine, main.sheet.FirstLine-l.total.line) }
	slices.SortStableFunc(lanes, func(a, b *lane) int {
		return cmp.Or(compareBool(a != main, b != main), compareBool(a.sheet.prose, b.sheet.prose),
			compareBool(a.total.name.Rank == vocab.BareRank, b.total.name.Rank == vocab.BareRank), cmp.Compare(distance(a), distance(b)))
	})
	const mostCompared = 8
	for _, l := range lanes[:min(len(lanes), mostCompared)] {
		if found && l.total.cell.Form == vocab.Numeric && !l.total.cell.HasScale() && !fits(l.total.cell.Number, main.scale.top) {
			continue
		}
		score, ok, err := r.overall(l, main)
		switch {
		case err != nil && !found && (!l.sheet.prose || len(main.scores) > 0 && l.total.cell.HasScale() || l == main && len(main.scores) > 0):
			return overall, false, err
		case !ok:
		case !found:
			overall, found = score, true
			r.use(l, s)
		case !agree(overall.Value, score.Value) && l.total.name.Rank != vocab.BareRank && l.Role != vocab.Mean:
			r.disagree(overall, score)
			return overall, true, nil
		}
	}
	return overall, found, nil
}

// sumsUp reports whether a lane's total can be that of another's dimensions, and not of its own.
func sumsUp(l, main *lane) bool {
	if l.total.cell.Form == vocab.Judged && !main.isJudged() {
		return false
	}
	if l.total.faint {
		return main.isNear(*l.total)
	}
	d := compare(main, l)
	return !l.hasDimensions() || 2*len(d.pairs) < d.shared || l.Role == vocab.Mean && d.shared > 0 || l.sheet.prose && l.explained
}

// isNear reports whether a number can be a weighted mean of the lane's dimensions, as they are written.
func (l *lane) isNear(total entry) bool {
	n, _ := l.tally()
	if n < 2 || total.cell.Form != vocab.Numeric {
		return false
	}
	mean := l.sum().Quo(trajectory.Int(n))
	return within(mean, total.cell.Number, mean.Quo(trajectory.Int(12)))
}

// shareOverall gives a panel's stated overall to its reviewers, where none of them has their own.
// Otherwise a written mean is ignored.
func (r *reader) shareOverall(p *panel, shared []*lane) {
	hasOwn := slices.ContainsFunc(p.seats, func(s *seat) bool {
		_, ok := s.Score(trajectory.Overall)
		return ok
	})
	for _, l := range shared {
		if l.sheet.used && len(l.sheet.lanes) > 1 {
			l.sheet.explain(l.Text, "a mean, ignored beside the reviewers' own scores")
		}
	}
	if hasOwn || len(p.seats) < 2 {
		return
	}
	first := p.seats[0].main
	if first.total != nil && first.total.ofPanel {
		shared = append(shared, first)
	}
	var overall trajectory.Score
	for _, l := range shared {
		if l.total == nil || l.total.faint || isQuoted(l.total.label) || l.hasDimensions() && compare(first, l).shared == 0 && l != first {
			continue
		}
		if score, ok, _ := r.overall(l, first); ok {
			overall = score
			l.sheet.Scale = cmp.Or(l.sheet.Scale, l.describeScale())
			l.sheet.explain(l.total.label, "the panel's overall, counted for each reviewer")
			break
		}
	}
	for _, s := range p.seats {
		if overall.Value.IsScore() && len(s.Scores) > 0 {
			s.Scores = append(s.Scores, overall)
		}
	}
}
