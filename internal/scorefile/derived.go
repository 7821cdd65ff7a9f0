package scorefile

import (
	"slices"

	"github.com/score-trajectory/score-trajectory/internal/scorefile/vocab"
	"github.com/score-trajectory/score-trajectory/internal/trajectory"
)

// averages reports whether one lane is the mean of some others, as written and up to rounding.
func averages(lanes []*lane, mean *lane) bool {
	given := map[trajectory.Key][]trajectory.Number{}
	for _, l := range lanes {
		for _, e := range l.entries {
			if e.isDimension() && e.cell.Form == vocab.Numeric {
				given[e.name.Key] = append(given[e.name.Key], e.cell.Number)
			}
		}
	}
	shared := 0
	for _, e := range mean.entries {
		if numbers := given[e.name.Key]; len(numbers) > 0 && e.cell.Form == vocab.Numeric {
			slack := half()
			if e.cell.Number.Cmp(trajectory.Int(10)) <= 0 {
				slack = slack.Quo(trajectory.Int(10))
			}
			if !within(trajectory.Mean(numbers), e.cell.Number, slack) {
				return false
			}
			shared++
		}
	}
	return shared >= 2
}

func (l *lane) sum() trajectory.Number {
	var sum trajectory.Number
	for _, e := range l.entries {
		if e.isDimension() {
			sum = sum.Add(e.cell.Number)
		}
	}
	return sum
}

// commonSource finds the lane that all the others restate.
func commonSource(lanes []*lane) *lane {
	const mostTries = 4
	for _, source := range lanes[:min(len(lanes), mostTries)] {
		if !slices.ContainsFunc(lanes, func(l *lane) bool { return !l.derivesFrom(source) }) {
			return source
		}
	}
	return nil
}

// derivesFrom reports whether a lane is another one times a constant, or times its weights.
func (l *lane) derivesFrom(source *lane) bool {
	if len(l.entries) != len(source.entries) {
		return false
	}
	for _, weighted := range []bool{false, true} {
		for _, divisor := range []int{1, 5, 10, 20, 25, 100} {
			fits := !l.isJudged()
			for i := 0; fits && i < len(l.entries); i++ {
				e := source.entries[i]
				want := e.cell.Number.Quo(trajectory.Int(divisor))
				if weighted {
					want = want.Mul(e.weight)
				}
				fits = !e.isDimension() || within(want, l.entries[i].cell.Number, half().Quo(trajectory.Int(5)))
			}
			if fits {
				return true
			}
		}
	}
	return l == source
}

func half() trajectory.Number { return trajectory.Int(1).Quo(trajectory.Int(2)) }

func within(a, b, slack trajectory.Number) bool {
	gap := a.Sub(b)
	return gap.Cmp(slack) <= 0 && gap.Neg().Cmp(slack) <= 0
}
