package trajectory

import "slices"

// Spread is the lowest and the highest of a panel's scores for one dimension.
// Both are no score where fewer than two reviewers gave one.
type Spread struct {
	Low, High Value
}

// Panel is a round's score for a dimension: the mean of its reviewers, or their
// worst judgement. It is no score where nobody scored the dimension.
func (r Round) Panel(key Key) Value { return r.panel(key).shown() }

// Spread is the range of the round's scores for a dimension.
func (r Round) Spread(key Key) Spread { return r.panel(key).spread() }

func (r Round) panel(key Key) panel {
	var p panel
	for _, review := range r.Reviews {
		if s, ok := review.Score(key); ok {
			p = append(p, s.Value)
		}
	}
	return p
}

// panel is the values that several reviewers gave one dimension.
type panel []Value

// kinds lists the kinds of value in the panel, numbers first.
func (p panel) kinds() []kind {
	kinds := make([]kind, len(p))
	for i, v := range p {
		kinds[i] = v.kind
	}
	slices.Sort(kinds)
	return slices.Compact(kinds)
}

// sorted returns the values of one kind, lowest first.
func (p panel) sorted(k kind) panel {
	values := slices.DeleteFunc(slices.Clone(p), func(v Value) bool { return v.kind != k })
	slices.SortFunc(values, func(a, b Value) int {
		order, _ := a.Cmp(b)
		return order
	})
	return values
}

// shown is the one value that stands for the panel. Where some gave numbers and
// others judgements, it stands for the numbers.
func (p panel) shown() Value {
	switch len(p) {
	case 0:
		return Value{}
	case 1:
		return p[0]
	}
	values := p.sorted(p.kinds()[0])
	if values[0].kind != numeric {
		return values[0]
	}
	numbers := make([]Number, len(values))
	for i, v := range values {
		numbers[i] = v.number
	}
	return NumberValue(Mean(numbers))
}

// median is the middle value of a sorted panel, the lower of two.
func (p panel) median() Value { return p[(len(p)-1)/2] }

func (p panel) spread() Spread {
	if len(p) < 2 {
		return Spread{}
	}
	values := p.sorted(p.kinds()[0])
	return Spread{Low: values[0], High: values[len(values)-1]}
}

// Mark is one reviewer's scores for a dimension in the baseline and now. A score
// that was not given has no Value.
type Mark struct {
	Reviewer      string
	Before, After Score
	// Counted tells whether the mark entered the row's delta.
	Counted bool
}

// Delta is the reviewer's own change, where both scores are numbers.
func (m Mark) Delta() (Number, bool) { return difference(m.Before.Value, m.After.Value) }

func (m Mark) inBoth() bool { return m.Before.Value.IsScore() && m.After.Value.IsScore() }

func difference(before, after Value) (Number, bool) {
	if before.kind != numeric || after.kind != numeric {
		return Number{}, false
	}
	return after.number.Sub(before.number), true
}

// marksOf pairs each reviewer's scores across two rounds, by dimension.
func marksOf(baseline, current Round) map[Key][]Mark {
	type seat struct {
		key      Key
		reviewer string
	}
	marks, index := map[Key][]Mark{}, map[seat]int{}
	markOf := func(reviewer string, key Key) *Mark {
		i, ok := index[seat{key, ReviewerID(reviewer)}]
		if !ok {
			i = len(marks[key])
			index[seat{key, ReviewerID(reviewer)}] = i
			marks[key] = append(marks[key], Mark{Reviewer: reviewer})
		}
		return &marks[key][i]
	}
	for _, review := range current.Reviews {
		for _, s := range review.Scores {
			markOf(review.Reviewer, s.Key).After = s
		}
	}
	for _, review := range baseline.Reviews {
		for _, s := range review.Scores {
			markOf(review.Reviewer, s.Key).Before = s
		}
	}
	return marks
}

// absentFrom names the reviewers of a who gave no score in b.
func absentFrom(a, b Round) []string {
	present := map[string]bool{}
	for _, name := range b.Reviewers() {
		present[ReviewerID(name)] = true
	}
	return slices.DeleteFunc(a.Reviewers(), func(name string) bool { return present[ReviewerID(name)] })
}
