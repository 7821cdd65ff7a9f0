package scorefile

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/score-trajectory/score-trajectory/internal/scorefile/vocab"
	"github.com/score-trajectory/score-trajectory/internal/trajectory"
)

// sheet is a candidate for scores: a table, list or map, whichever way round it was written.
type sheet struct {
	Source
	scope *scope
	lanes []*lane
	// prose marks lists, headings and sentences, which a table outranks.
	prose bool
	// labelled marks a sheet that calls its rows dimensions or criteria.
	labelled bool
	// declared marks the `scores` of a native file, where every key is a dimension.
	declared bool
	fenced   bool
	// ofSections marks scores for the manuscript's sections, which count only where the file has no others.
	ofSections bool
	// scale is one that the sheet states for all its lanes.
	scale trajectory.Number
	// hasDelta tells that a column or row gives changes.
	hasDelta bool
	// rubric and known count the dimensions with a score: the rubric's, and those with familiar ones.
	rubric, known int
	// doubt is why the lanes' meaning could not be settled.
	doubt *Error
	used  bool
	// hasPanel is set where several reviewers have a lane.
	hasPanel bool
}

// lane is a column or row of a sheet: at most one reviewer's scores in one round.
type lane struct {
	vocab.Header
	sheet   *sheet
	entries []entry
	// keyed marks a reviewer named in a "Reviewer" column.
	keyed          bool
	recommendation string
	// step orders the rounds of one sheet, from 0; position orders those of the file.
	step, position int

	// scores are on 0-100, without the overall; total is the entry that states it.
	scores []trajectory.Score
	total  *entry
	scale  laneScale
	err    *Error
	// explained is set once the sheet says what the lane was taken for.
	explained bool
}

// entry is one name with what stands beside it.
type entry struct {
	name        vocab.Name
	label, text string
	cell        vocab.Cell
	line        int
	// scale is one that the entry's row states, and weight its weight.
	scale, weight trajectory.Number
	// ofPanel marks an overall that belongs to the whole sheet.
	ofPanel bool
	// faint marks a number that is a score only in good company: the small one in "Method 2", or an overall in a sentence.
	faint bool
}

func (r *reader) newEntry(label, text string, line int) entry {
	e := entry{name: r.names.read(label), label: label, text: text, cell: vocab.ReadCell(text), line: line}
	if e.cell.Form == vocab.Numeric && vocab.HasDigit(label) {
		e.scale, e.weight = vocab.ScaleIn(label), vocab.WeightIn(label)
	}
	return e
}

func (e entry) isTotal() bool     { return e.name.Standing == vocab.Total }
func (e entry) isDimension() bool { return e.name.Standing > vocab.Aside && !e.isTotal() }

// looksMistyped knows a cell that was meant for a number.
func (e entry) looksMistyped() bool {
	text := strings.TrimLeft(e.text, "~≈+-. ")
	return e.cell.Form == vocab.Other && text != "" && vocab.HasDigit(text[:1])
}

// tally counts a lane's dimensions that have a number, and those that have a judgement.
func (l *lane) tally() (numbers, judgements int) {
	for _, e := range l.entries {
		switch {
		case !e.isDimension():
		case e.cell.Form == vocab.Numeric:
			numbers++
		case e.cell.Form == vocab.Judged:
			judgements++
		}
	}
	return numbers, judgements
}

func (l *lane) hasDimensions() bool {
	numbers, judgements := l.tally()
	return numbers+judgements > 0
}

func (l *lane) isJudged() bool {
	numbers, judgements := l.tally()
	return judgements > numbers
}

func (l *lane) namesRubric() bool {
	return slices.ContainsFunc(l.entries, func(e entry) bool { return e.name.Standing == vocab.Rubric })
}

func (l *lane) hasScores() bool {
	return slices.ContainsFunc(l.entries, func(e entry) bool { return e.name.Standing > vocab.Aside && e.cell.IsScore() })
}

func (s *sheet) hasDimensions() bool { return slices.ContainsFunc(s.lanes, (*lane).hasDimensions) }

func (r *reader) hasDimensions() bool { return slices.ContainsFunc(r.sheets, (*sheet).hasDimensions) }

// count sets rubric and known.
func (s *sheet) count() {
	seen := map[trajectory.Key]bool{}
	s.rubric, s.known = 0, 0
	for _, l := range s.lanes {
		for _, e := range l.entries {
			if e.name.Known() && (e.cell.IsScore() || e.looksMistyped()) && !seen[e.name.Key] {
				seen[e.name.Key] = true
				s.known++
				if e.name.Standing == vocab.Rubric {
					s.rubric++
				}
			}
		}
	}
}

// The tiers tell how surely a sheet holds a review's scores.
const (
	possible = iota
	likely
	certain
)

func (s *sheet) tier() int {
	switch {
	case s.ofSections:
		return possible
	case s.rubric >= 3, s.declared:
		return certain
	case s.known >= 2:
		return likely
	}
	return possible
}

// outranks orders lanes that tell of the same review, the most trusted first.
func outranks(a, b *lane) int {
	return cmp.Or(
		cmp.Compare(b.sheet.tier(), a.sheet.tier()),
		compareBool(a.sheet.prose, b.sheet.prose),
		compareBool(a.Role == vocab.Mean, b.Role == vocab.Mean),
		cmp.Compare(b.sheet.rubric, a.sheet.rubric),
		cmp.Compare(len(b.entries), len(a.entries)),
	)
}

func compareBool(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return 1
	}
	return -1
}

func (r *reader) addSheet(s *sheet) {
	for _, l := range s.lanes {
		l.sheet = s
	}
	s.count()
	if s.scope.imagined && s.known >= 2 && r.forecast == 0 {
		r.forecast = s.FirstLine
	}
	if !s.scope.imagined && len(s.lanes) > 0 {
		if s.hasDimensions() {
			s.scope.markScored()
		}
		r.sheets = append(r.sheets, s)
	}
}

// refuseSheet is an error that tells whether the sheet evidently holds a review's scores.
func (r *reader) refuseSheet(s *sheet, line int, problem, cure string) *Error {
	err := r.refuse(line, problem, cure)
	err.Scored = s.rubric >= 2 || s.declared && s.has((*lane).namesRubric) || s.known >= 3
	return err
}

// explain notes what a column or row was taken for.
func (s *sheet) explain(header, meaning string) {
	const most = 60
	if header != "" && len(s.Columns) < most {
		s.Columns = append(s.Columns, fmt.Sprintf("%s: %s", quote(header), meaning))
	}
}

// quote shows a user's text in a message, cut short if it is long.
func quote(text string) string {
	const longest = 60
	if len(text) > longest {
		text = vocab.Clip(text, longest) + "…"
	}
	return strconv.Quote(text)
}
