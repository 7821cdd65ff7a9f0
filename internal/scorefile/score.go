package scorefile

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/score-trajectory/score-trajectory/internal/scorefile/vocab"
	"github.com/score-trajectory/score-trajectory/internal/trajectory"
)

const notAScoreCure = "write one number (74 or 7.4/10) or judgement (MEETS, PASS), with any remark in brackets, or n/a for no score"

// convert makes scores of a lane's dimensions.
func (r *reader) convert(l *lane) *Error {
	first := map[string]int{}
	var unscaled *Error
	l.scores = slices.Grow(l.scores, min(len(l.entries), MaxDimensions))
	for i, e := range l.entries {
		if e.name.Standing == vocab.Aside || e.cell.Form == vocab.Blank {
			continue
		}
		if pair := e.isDimension() && vocab.IsPair(e.cell, l.Text); pair || e.cell.Form == vocab.Other {
			if pair || e.name.Known() && !l.abstains() || e.looksMistyped() || l.sheet.declared {
				return r.refuseSheet(l.sheet, e.line, fmt.Sprintf("%s for %s is not a score", quote(e.text), quote(e.name.Name)), notAScoreCure)
			}
			continue
		}
		id := string(e.name.Key)
		if e.isTotal() {
			id = vocab.Phrase(e.label) + "!" // a weighted and a plain mean are not the same row twice
		}
		if earlier, twice := first[id]; twice && (!e.isTotal() || !l.sheet.prose) {
			return r.twice(l.sheet, l.entries[earlier], e)
		}
		if first[id] = i; e.isTotal() {
			continue
		}
		score, err := r.score(l.sheet, e, l.scale.of(e))
		if err != nil && l.scale.of(e).Sign() > 0 {
			return err
		}
		unscaled = cmp.Or(unscaled, err)
		if l.scores = append(l.scores, score); len(l.scores) > MaxDimensions {
			return r.tooManyDimensions(e.line)
		}
	}
	return unscaled
}

// abstains knows a reviewer who has words where the others have scores: "see findings".
func (l *lane) abstains() bool { return l.Reviewer.Name != "" && !l.hasDimensions() && !l.mistyped() }

func (r *reader) twice(s *sheet, first, second entry) *Error {
	problem := fmt.Sprintf("%s is scored twice, as %s on line %d and as %s here", first.name.Name, quote(first.label), first.line, quote(second.label))
	cure := "keep one"
	if vocab.Bare(first.label) != vocab.Bare(second.label) {
		cure += ", or if they differ give one another name under `aliases` in the settings"
	}
	return r.refuseSheet(s, second.line, problem, cure)
}

// score puts an entry on 0-100.
func (r *reader) score(s *sheet, e entry, scale trajectory.Number) (trajectory.Score, *Error) {
	score := trajectory.Score{Dimension: e.name.Dimension, Code: e.name.Code, At: r.at(e.line)}
	n, hundred := e.cell.Number, trajectory.Int(100)
	switch {
	case e.cell.Form == vocab.Judged:
		score.Value = trajectory.JudgementValue(e.cell.Judgement)
	case scale.Sign() == 0 && n.Sign() >= 0:
		problem := "no scale is stated, and scores this small can be out of 4, 5 or 10"
		if n.Cmp(trajectory.Int(10)) > 0 {
			problem = "no scale is stated, and these look like points, not scores on 0-100"
		}
		return score, r.refuseSheet(s, e.line, problem, scaleCure)
	case n.Sign() < 0 || n.Cmp(scale) > 0:
		if scale.Sign() == 0 {
			scale = hundred
		}
		return score, r.refuseSheet(s, e.line, fmt.Sprintf("%s for %s is outside the scale of 0 to %s", n.Exact(), quote(e.name.Name), scale.Exact()),
			"correct the score, or the `scale`")
	case scale.Equal(hundred):
		score.Value = trajectory.NumberValue(n)
	default:
		score.Value, score.Written = trajectory.NumberValue(n.Mul(hundred).Quo(scale)), n.Exact()+"/"+scale.Exact()
	}
	return score, nil
}

// totalOf picks the overall among a lane's totals: "Overall" before "Weighted", before a plain mean.
func totalOf(l *lane) *entry {
	var totals []entry
	for _, e := range l.entries {
		if e.isTotal() && e.cell.IsScore() {
			totals = append(totals, e)
		}
	}
	if len(totals) == 0 {
		return nil
	}
	best := slices.MinFunc(totals, func(a, b entry) int {
		return cmp.Or(compareBool(isQuoted(a.label), isQuoted(b.label)), cmp.Compare(a.name.Rank, b.name.Rank),
			cmp.Compare(len(a.label), len(b.label)), cmp.Compare(a.label, b.label))
	})
	return &best
}

// isQuoted knows "Overall (last round)" and "Overall (target)".
func isQuoted(label string) bool {
	_, remarks := vocab.Unbracket(label)
	return slices.ContainsFunc(remarks, func(remark string) bool {
		when := vocab.ReadWhen(remark)
		return when.Counted() || when.Tense == vocab.Previous || vocab.Forecast.Mentions(remark)
	})
}

// overall puts a stated overall on 0-100. It stands in one lane and sums up the dimensions of
// another, or of the same. ok is false if it is not on their scale and states none itself.
func (r *reader) overall(stated, main *lane) (score trajectory.Score, ok bool, err *Error) {
	e := *stated.total
	scale := laneScale{}.of(e)
	if scale.Sign() == 0 && e.cell.Form == vocab.Numeric {
		if scale, ok = overallScale(e, stated, main); !ok {
			r.notice("overall-not-read", e.line, "The overall %s is not on the scale of the dimensions, and was not read. Write it with its scale, as in 7/10.", quote(e.text))
			return score, false, nil
		}
	}
	score, err = r.score(stated.sheet, e, scale)
	return score, err == nil, err
}

func overallScale(e entry, stated, main *lane) (trajectory.Number, bool) {
	var scales, values []trajectory.Number
	var all trajectory.Number
	for _, d := range main.entries {
		if scale := main.scale.of(d); d.isDimension() && d.cell.Form == vocab.Numeric && scale.Sign() > 0 {
			scales, all = append(scales, scale), all.Add(scale)
			values = append(values, d.cell.Number.Mul(trajectory.Int(100)).Quo(scale))
		}
	}
	n, count := e.cell.Number, len(scales)
	common := agreed(scales)
	switch own := vocab.ScaleIn(stated.Text); {
	case count == 0:
		return stated.scale.top, stated == main || stated.scale.known()
	case main.scale.overall.Sign() > 0:
		return main.scale.overall, true
	case main.addsUp(e) && (count >= 3 && !main.sheet.declared || n.Cmp(common) > 0) && count > 1:
		return all, true
	case stated != main && own.Sign() > 0:
		return own, true
	case n.Cmp(common) > 0 && within(n, trajectory.Mean(values), trajectory.Int(10)) && n.Cmp(trajectory.Int(100)) <= 0:
		return trajectory.Int(100), true // dimensions out of 10, weighted up to 100
	case common.Sign() == 0:
		return stated.scale.top, stated.scale.top.Sign() > 0
	case stated == main && main.sheet.declared:
		return common, true
	}
	// A 6 beside dimensions around 70 is a rating out of 10, not a collapse.
	tiny := !fits(n, common) && n.Cmp(common) <= 0 && trajectory.Mean(values).Cmp(trajectory.Int(30)) > 0
	return common, !tiny && (stated == main || main.sheet.declared || n.Cmp(common) <= 0)
}

// disagreement compares two lanes on the dimensions that they share, up to rounding.
type disagreement struct {
	shared int
	// pairs are the scores that differ, those of the first lane first.
	pairs [][2]trajectory.Score
}

func compare(a, b *lane) disagreement {
	var d disagreement
	theirs := make(map[trajectory.Key]trajectory.Score, len(b.scores))
	for _, score := range b.scores {
		theirs[score.Key] = score
	}
	for _, score := range a.scores {
		if other, ok := theirs[score.Key]; ok {
			if _, comparable := score.Value.Cmp(other.Value); comparable {
				d.shared++
				if !agree(score.Value, other.Value) {
					d.pairs = append(d.pairs, [2]trajectory.Score{score, other})
				}
			}
		}
	}
	return d
}

func (d disagreement) same() bool { return d.shared >= 2 && len(d.pairs) == 0 }

func agree(a, b trajectory.Value) bool {
	x, isNumber := a.Number()
	y, _ := b.Number()
	return a.Equal(b) || isNumber && within(x, y, half())
}
