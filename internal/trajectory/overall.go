package trajectory

import "slices"

// settleOverall keeps the stated overall when both rounds state one. Otherwise it
// computes one for both, over the dimensions that they share.
func (c *Comparison) settleOverall() {
	stated, _ := c.Row(Overall)
	if stated.Before.IsScore() && stated.After.IsScore() {
		return
	}
	shared := c.rowsWhere(func(r Row) bool {
		_, ok := r.Delta()
		return ok && r.Key != Overall
	})
	if len(shared) == 0 {
		return
	}
	weights := c.Rules.weightsFor(shared)
	var before, after, total Number
	for i, r := range shared {
		before = before.Add(r.Before.number.Mul(weights[i]))
		after = after.Add(r.After.number.Mul(weights[i]))
		total = total.Add(weights[i])
	}
	overall, _ := InRubric(Overall)
	row := Row{Dimension: overall, Tolerance: c.Rules.ToleranceOf(Overall), Computed: true}
	row.judge(panel{NumberValue(before.Quo(total))}, panel{NumberValue(after.Quo(total))})
	c.Rows = append(slices.DeleteFunc(c.Rows, func(r Row) bool { return r.Key == Overall }), row)
}

// weightsFor gives the rules' weights where every weighted dimension is among
// the rows, and else equal ones.
func (r Rules) weightsFor(rows []Row) []Number {
	weighted, found := 0, 0
	for _, w := range r.Weights {
		weighted += max(w.Sign(), 0)
	}
	weights := make([]Number, len(rows))
	for i, row := range rows {
		weights[i] = r.Weights[row.Key]
		found += max(weights[i].Sign(), 0)
	}
	if found == 0 || found < weighted {
		return slices.Repeat([]Number{Int(1)}, len(rows))
	}
	return weights
}

// EarlyStop is the advice on whether another round is worth it. It never gates.
type EarlyStop string

// The three answers.
const (
	StopYes     EarlyStop = "yes"
	StopNo      EarlyStop = "no"
	StopUnknown EarlyStop = "unknown"
)

func (c Comparison) earlyStop() EarlyStop {
	overall, _ := c.Row(Overall)
	delta, ok := overall.Delta()
	switch {
	case c.Current.P0.Count > 0, ok && delta.Cmp(c.Rules.EarlyStop) >= 0:
		return StopNo
	case ok && c.Current.P0.Stated:
		return StopYes
	}
	return StopUnknown
}
