package scorefile

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/score-trajectory/score-trajectory/internal/scorefile/vocab"
	"github.com/score-trajectory/score-trajectory/internal/trajectory"
)

const scaleCure = "state the scale in the file (`scale: 10`, \"Score (0-10)\" or 7/10), or set `scale` in the settings"

// laneScale is what a lane's scores are out of, where their cells and rows do not say.
type laneScale struct {
	top trajectory.Number
	// from says where the scale came from.
	from string
	// weights marks scores that are points out of each row's weight.
	weights bool
	// overall is the scale of the overall, where a tool's format gives it another.
	overall trajectory.Number
}

func (s laneScale) known() bool { return s.top.Sign() > 0 || s.weights }

func (s laneScale) of(e entry) trajectory.Number {
	switch {
	case e.cell.HasScale():
		return e.cell.Scale
	case e.scale.Sign() > 0:
		return e.scale
	case s.weights:
		return e.weight
	}
	return s.top
}

// sheetFacts are what all lanes of a sheet share.
type sheetFacts struct {
	// highest is the highest number that has no scale of its own.
	highest trajectory.Number
	// inCells is the scale of the cells that have one, and inHeaders that of the headers, if they agree.
	inCells, inHeaders trajectory.Number
	keys               map[trajectory.Key]bool
}

func factsOf(s *sheet) sheetFacts {
	facts := sheetFacts{keys: map[trajectory.Key]bool{}}
	var cells, headers []trajectory.Number
	onlyTotals := !s.hasDimensions()
	for _, l := range s.lanes {
		headers = append(headers, vocab.ScaleIn(l.Text))
		for _, e := range l.entries {
			if !e.isDimension() && (!onlyTotals || !e.isTotal()) || e.cell.Form != vocab.Numeric {
				continue
			}
			facts.keys[e.name.Key] = true
			if own := (laneScale{}).of(e); own.Sign() > 0 {
				cells = append(cells, own)
			} else if e.cell.Number.Cmp(facts.highest) > 0 {
				facts.highest = e.cell.Number
			}
		}
	}
	facts.inCells, facts.inHeaders = agreed(cells), agreed(append(headers, s.scale))
	return facts
}

// agreed is the one scale among these, or 0.
func agreed(scales []trajectory.Number) trajectory.Number {
	scales = slices.DeleteFunc(scales, func(n trajectory.Number) bool { return n.Sign() == 0 })
	if len(scales) == 0 || slices.ContainsFunc(scales, func(n trajectory.Number) bool { return !n.Equal(scales[0]) }) {
		return trajectory.Number{}
	}
	return scales[0]
}

// fileScales are the scales that a file states away from the scores in question.
type fileScales struct {
	// overall is an overall line with a scale, and elsewhere the scale of the other dimensions.
	overall   *entry
	elsewhere trajectory.Number
	// data is the highest bare number in the file's JSON or YAML.
	data trajectory.Number
}

// scaleAll puts every lane's scores on 0-100.
func (r *reader) scaleAll() {
	facts := make([]sheetFacts, len(r.sheets))
	var file fileScales
	var stated []trajectory.Number
	for i, s := range r.sheets {
		facts[i] = factsOf(s)
		if s.known >= 2 {
			stated = append(stated, facts[i].inCells, facts[i].inHeaders)
		}
		if s.Kind == "map" && s.known > 0 && facts[i].highest.Cmp(file.data) > 0 {
			file.data = facts[i].highest
		}
		for _, l := range s.lanes {
			if l.total = totalOf(l); file.overall == nil && l.total != nil && !l.total.faint && (laneScale{}).of(*l.total).Sign() > 0 {
				file.overall = l.total
			}
		}
	}
	file.elsewhere = agreed(stated)
	for i, s := range r.sheets {
		for _, l := range s.lanes {
			l.scale = r.scaleOf(l, facts[i], file)
			if l.err == nil {
				l.err = r.convert(l)
			}
		}
	}
}

// scaleOf looks for a lane's scale, from the nearest statement outwards.
func (r *reader) scaleOf(l *lane, facts sheetFacts, file fileScales) laneScale {
	around := l.sheet.scope.nearest(func(s *scope) bool { return s.scale.Sign() > 0 })
	if l.sheet.Kind == "map" && around.scale.Sign() > 0 {
		facts.inCells = trajectory.Number{} // a field speaks for every score that has no scale of its own
	} else if around.scale.Equal(trajectory.Int(100)) && l.isAllSmall() {
		around = &nowhere // the sentence is about other scores
	}
	for _, stated := range []laneScale{
		{top: vocab.ScaleIn(l.Text), from: "from the header"},
		{top: facts.inHeaders, from: "from the header"},
		{top: facts.inCells, from: "from the cells"},
		{top: r.hint.Scale, from: "from the file's hint"},
		{top: around.scale, overall: around.overallScale, from: fmt.Sprintf("from line %d", around.scaleLine)},
	} {
		if stated.known() {
			return stated
		}
	}
	if scale, isPoints := pointsScale(l); isPoints && (scale.known() || r.options.Scale.Sign() == 0) {
		return scale
	}
	small := facts.highest.Cmp(trajectory.Int(10)) <= 0
	if facts.keys["soundness"] && facts.keys["presentation"] && facts.keys["contribution"] && facts.highest.Cmp(trajectory.Int(4)) <= 0 {
		return laneScale{top: trajectory.Int(4), overall: trajectory.Int(10), from: "as on the review form that AI-Scientist uses"}
	}
	for _, total := range []*entry{l.total, file.overall} {
		if total != nil && total.lendsScale(l, facts.highest) {
			return laneScale{top: laneScale{}.of(*total), from: fmt.Sprintf("from the overall on line %d", total.line)}
		}
	}
	switch {
	case l.isTenthOf(cmp.Or(l.total, file.overall), facts.highest):
		return laneScale{top: trajectory.Int(10), from: "since the overall is ten times their mean"}
	case file.elsewhere.Sign() > 0 && fits(facts.highest, file.elsewhere) && (small || !l.isAllSmall()):
		return laneScale{top: file.elsewhere, from: "from the file's other scores"}
	case r.options.Scale.Sign() > 0:
		return laneScale{top: r.options.Scale, from: "from the settings"}
	case l.isAllSmall():
		// Beside others' scores around 70, a whole review of 7s is not out of 100.
	case !small, l.sheet.Kind == "map" && file.data.Cmp(trajectory.Int(10)) > 0:
		return laneScale{top: trajectory.Int(100), from: "since none is stated"}
	}
	return laneScale{}
}

func (l *lane) isAllSmall() bool {
	n, _ := l.tally()
	return n >= 3 && l.sum().Sign() > 0 && !slices.ContainsFunc(l.entries, func(e entry) bool { return e.isDimension() && e.cell.Number.Cmp(trajectory.Int(10)) > 0 })
}

// fits reports whether scores up to highest can be meant on a scale. Small ones are not out of 100.
func fits(highest, scale trajectory.Number) bool {
	ten := trajectory.Int(10)
	return highest.Cmp(scale) <= 0 && (highest.Cmp(ten) > 0 || scale.Cmp(ten) <= 0)
}

// lendsScale reports whether an overall's scale serves for the dimensions. It does not for
// an overall of 7/10 beside dimensions that reach 4: those are out of something else.
func (e entry) lendsScale(l *lane, highest trajectory.Number) bool {
	scale, five := laneScale{}.of(e), trajectory.Int(5)
	most := highest.Add(scale.Quo(trajectory.Int(10)))
	if n, _ := l.tally(); n > 0 && highest.Cmp(five) <= 0 && scale.Cmp(five) > 0 {
		most = l.sum().Quo(trajectory.Int(n)).Add(half()) // many forms rate the parts out of 4 or 5
	}
	return scale.Sign() > 0 && fits(highest, scale) && e.cell.Number.Cmp(most) <= 0
}

// isTenthOf knows dimensions around 7 whose overall is around 70/100.
func (l *lane) isTenthOf(total *entry, highest trajectory.Number) bool {
	ten := trajectory.Int(10)
	if total == nil || !total.cell.Scale.Equal(trajectory.Int(100)) || highest.Cmp(ten) > 0 || highest.Cmp(trajectory.Int(5)) <= 0 {
		return false
	}
	return l.isNear(entry{cell: vocab.Cell{Form: vocab.Numeric, Number: total.cell.Number.Quo(ten)}})
}

// pointsScale knows scores that are points: they add up to the total, or never pass their weights.
// The scale is unknown where the file does not tell how many points each dimension can have.
func pointsScale(l *lane) (scale laneScale, isPoints bool) {
	n, underWeights := 0, true
	var highest trajectory.Number
	for _, e := range l.entries {
		if e.isDimension() && e.cell.Form == vocab.Numeric {
			n++
			underWeights = underWeights && e.weight.Sign() > 0 && e.cell.Number.Cmp(e.weight) <= 0
			if e.cell.Number.Cmp(highest) > 0 {
				highest = e.cell.Number
			}
		}
	}
	large := highest.Cmp(trajectory.Int(10)) > 0
	if n < 3 || l.total == nil || !l.addsUp(*l.total) {
		return scale, n >= 3 && underWeights && large && l.total == nil
	}
	all := laneScale{}.of(*l.total)
	each := all.Quo(trajectory.Int(n))
	usual := slices.ContainsFunc([]int{4, 5, 10, 20, 100}, func(top int) bool { return each.Equal(trajectory.Int(top)) })
	switch {
	case underWeights && (large || l.total.weight.Sign() > 0 && !l.total.weight.Equal(trajectory.Int(100)) || all.Equal(l.weights())):
		return laneScale{weights: true, from: "the points add up to the total"}, true
	case usual && highest.Cmp(each) <= 0:
		return laneScale{top: each, from: fmt.Sprintf("from the total on line %d", l.total.line)}, true
	}
	return scale, !l.sheet.declared && (all.Sign() > 0 || large) && l.total.cell.Number.Cmp(trajectory.Int(100)) <= 0
}

func (l *lane) addsUp(total entry) bool {
	return total.cell.Form == vocab.Numeric && total.cell.Number.Sign() > 0 && within(l.sum(), total.cell.Number, half().Quo(trajectory.Int(5)))
}

func (l *lane) weights() trajectory.Number {
	var sum trajectory.Number
	for _, e := range l.entries {
		if e.isDimension() {
			sum = sum.Add(e.weight)
		}
	}
	return sum
}

// describeScale says what a lane's scores were read as, for the Source.
func (l *lane) describeScale() string {
	var scales []trajectory.Number
	for _, e := range l.entries {
		if e.cell.Form == vocab.Numeric && (e.isDimension() || len(l.scores) == 0) {
			scales = append(scales, l.scale.of(e))
		}
	}
	top, from := agreed(scales), l.scale.from
	if !top.Equal(l.scale.top) {
		from = "from the cells"
	}
	switch {
	case len(scales) == 0:
		return "judgements"
	case l.scale.weights:
		return "out of each weight, since " + l.scale.from
	case len(l.scores) == 0 && top.Sign() == 0:
		return "that of the dimensions"
	case top.Sign() == 0:
		return "each row's own"
	case top.Equal(trajectory.Int(100)):
		return "0-100, " + from
	}
	return "out of " + top.Exact() + ", " + from
}
