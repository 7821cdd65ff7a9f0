package scorefile

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"github.com/score-trajectory/score-trajectory/internal/scorefile/vocab"
)

// orderLanes numbers the rounds within one sheet.
func (r *reader) orderLanes(s *sheet) {
	tense := func(t vocab.Tense) func(*lane) bool {
		return func(l *lane) bool { return !l.When.Counted() && l.When.Tense == t }
	}
	if s.has(func(l *lane) bool { return l.When.Tense == vocab.Current && !l.When.Counted() }) && !s.has(tense(vocab.Previous)) && s.has(tense(vocab.Revised)) {
		s.drop("a forecast", tense(vocab.Revised)) // "Current | After revision"
	}
	timed := s.where(func(l *lane) bool { return l.When.Stated() })
	if len(timed) == 0 {
		return
	}
	hasNow := s.has(tense(vocab.Timeless)) || s.has(tense(vocab.Current)) || s.has(tense(vocab.Revised))
	order := func(a, b vocab.When) int {
		return cmp.Or(cmp.Compare(era(a, hasNow), era(b, hasNow)), cmp.Compare(a.Family, b.Family), cmp.Compare(a.Number, b.Number))
	}
	times := make([]vocab.When, len(timed))
	for i, l := range timed {
		times[i] = l.When
	}
	slices.SortFunc(times, order)
	times = slices.CompactFunc(times, func(a, b vocab.When) bool { return order(a, b) == 0 })
	for _, l := range timed {
		l.step, _ = slices.BinarySearchFunc(times, l.When, order)
	}
	r.placeTimeless(s, times[len(times)-1], len(times)-1)
}

// era orders rounds that are named by words around those that are counted.
func era(w vocab.When, hasNow bool) int {
	switch {
	case w.Counted():
		return 2
	case w.Tense == vocab.Initial:
		return 0
	case w.Tense == vocab.Previous && !hasNow:
		return 1
	}
	return 1 + int(w.Tense)
}

// placeTimeless places the lanes that say nothing of their round, beside others that do.
func (r *reader) placeTimeless(s *sheet, newest vocab.When, last int) {
	timeless := s.where(func(l *lane) bool { return !l.When.Stated() })
	reviewers := slices.DeleteFunc(slices.Clone(timeless), func(l *lane) bool { return !l.isReviewer() })
	isNow := newest.Tense >= vocab.Current
	own := s.scope.nearest(func(s *scope) bool { return s.when.Counted() }).when
	step := last + 1
	switch {
	case len(timeless) == 0:
	case !slices.ContainsFunc(timeless, func(l *lane) bool { return l.Role != vocab.Mean }) && last > 0:
		s.drop("a mean over rounds", (*lane).isTimelessMean)
	case len(reviewers) > 0 && (isNow || newest.Counted() && own.Family == newest.Family && own.Number == newest.Number ||
		s.has(func(l *lane) bool { return l.When == newest && averages(reviewers, l) })):
		step = last
	case isNow && (s.hasDelta || vocab.Phrase(timeless[0].Text) == "review" || cmp.Or(r.hint.Columns, r.options.Columns) == ColumnsRounds):
		for _, l := range s.lanes {
			if l.step == last {
				l.step++
			}
		}
		step = last // "Review | Re-review"
	case isNow:
		s.doubt = r.refuseSheet(s, s.FirstLine, headersOf(s.lanes)+" do not tell which holds this round's scores", columnsCure)
	}
	for _, l := range timeless {
		l.step = step
	}
}

// timeline gives every round of a file a position, whether it is counted or only named.
type timeline struct {
	family vocab.Family
	// ranks are the positions of the family's numbers. Those of Rounds are their own.
	ranks map[int]int
	// top is the position of whatever says nothing of its round.
	top int
	// first is the line of the first scores that no heading places in time; 0 if there are none.
	first int
	// marks are how the file refers to each position.
	marks map[int]mark
}

type mark struct {
	vocab.When
	label   string
	line    int
	byField bool
}

func newTimeline(sheets []*sheet) *timeline {
	t := &timeline{marks: map[int]mark{}, ranks: map[int]int{}}
	numbers := map[vocab.Family]map[int]bool{}
	note := func(w vocab.When) {
		if w.Counted() {
			if numbers[w.Family] == nil {
				numbers[w.Family] = map[int]bool{}
			}
			numbers[w.Family][w.Number] = true
		}
	}
	for _, s := range sheets {
		for around := range s.scope.outwards() {
			note(around.when)
		}
		for _, l := range s.lanes {
			note(l.When)
		}
		if t.first == 0 && s.hasDimensions() && s.scope.nearest(func(s *scope) bool { return s.when.Tense != vocab.Timeless }) == &nowhere {
			t.first = s.FirstLine
		}
	}
	if len(numbers) > 0 {
		t.family = slices.Min(slices.Collect(maps.Keys(numbers)))
	}
	for i, n := range slices.Sorted(maps.Keys(numbers[t.family])) {
		t.ranks[n] = i + 1
	}
	t.placeAll(sheets)
	return t
}

func (t *timeline) counts(w vocab.When) bool { return w.Counted() && w.Family == t.family }

func (t *timeline) rank(w vocab.When) int {
	if t.family == vocab.Rounds {
		return w.Number
	}
	return t.ranks[w.Number]
}

// placeAll places the sheets that are tied to a number first, since the newest of them is "now" for the rest.
func (t *timeline) placeAll(sheets []*sheet) {
	var loose []*sheet
	top := 0
	for _, s := range sheets {
		if _, counted := t.positionOf(s.scope); !counted && !s.has(func(l *lane) bool { return t.counts(l.When) }) {
			loose = append(loose, s)
			continue
		}
		t.place(s)
		for _, l := range s.lanes {
			if l.hasDimensions() {
				top = max(top, l.position)
			}
		}
	}
	t.top = top
	for _, s := range loose {
		t.place(s)
	}
}

// positionOf is the round that a scope tells of, and whether a number says so.
func (t *timeline) positionOf(in *scope) (position int, counted bool) {
	shift := 0
	for s := range in.outwards() {
		shift += s.shift
		switch tense := s.when.Tense; {
		case t.counts(s.when):
			return t.rank(s.when) + shift, true
		case shift != 0:
		case tense == vocab.Previous, tense == vocab.Initial && t.first > 0:
			shift = -1
		case tense == vocab.Revised && t.first > 0 && t.first < s.line, tense == vocab.Revised && t.first == 0:
			shift = 1
		}
	}
	return t.top + shift, false
}

func (t *timeline) place(s *sheet) {
	base, counted := t.positionOf(s.scope)
	last := 0
	var low, high *lane // the oldest and newest with a number
	for _, l := range s.lanes {
		last = max(last, l.step)
		if t.counts(l.When) && (low == nil || l.step < low.step) {
			low = l
		}
		if t.counts(l.When) && (high == nil || l.step > high.step) {
			high = l
		}
	}
	for _, l := range s.lanes {
		l.position = base - (last - l.step)
		switch {
		case t.counts(l.When):
			l.position = t.rank(l.When)
		case low == nil:
			if last == 0 && l.When.Tense == vocab.Previous {
				l.position--
			}
		case l.step < low.step:
			l.position = t.rank(low.When) - (low.step - l.step)
		case !counted || l.position < t.rank(high.When)+l.step-high.step:
			l.position = t.rank(high.When) + l.step - high.step
		}
		t.mark(l)
	}
}

// mark keeps the best that the file says of a lane's round: a number before a word.
func (t *timeline) mark(l *lane) {
	m := mark{When: l.When, label: l.Text, line: l.sheet.FirstLine}
	if !l.When.Stated() {
		m = mark{}
	}
	if s := l.sheet.scope.nearest(func(s *scope) bool { return t.counts(s.when) }); !t.counts(l.When) && s != &nowhere && t.rank(s.when) == l.position {
		m = mark{When: s.when, label: s.title, line: s.whenLine, byField: s.byField}
	}
	old := t.marks[l.position]
	if !old.Stated() || t.counts(m.When) && (!t.counts(old.When) || m.byField && !old.byField) {
		t.marks[l.position] = m
	}
}

// describe labels and numbers a round. A version or date tells rounds apart, and numbers no lone one.
func (r *reader) describeRound(t *timeline, position int, alone bool) Round {
	var round Round
	m := t.marks[position]
	n, whole := m.Whole()
	switch {
	case !t.counts(m.When) && !alone:
		round.Label = vocab.Clip(vocab.WithoutScore(m.label), 60)
		return round
	case !t.counts(m.When), alone && m.Family != vocab.Rounds:
		return round
	case !whole:
		round.Label = vocab.Clip(m.label, 60)
		return round
	case m.Family == vocab.Versions:
		round.Label = "v" + strconv.Itoa(n)
	default:
		round.Label = "Round " + strconv.Itoa(n)
	}
	round.Number, round.Numbering, round.NumberAt = n, ByHeading, r.at(m.line)
	if m.byField {
		round.Numbering = ByField
	}
	return round
}
