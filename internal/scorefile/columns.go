package scorefile

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/score-trajectory/score-trajectory/internal/scorefile/vocab"
)

const columnsCure = "set `columns: reviewers` or `columns: rounds` in the settings, or put <!-- score-trajectory: columns=reviewers --> in a Markdown file"

// settleLanes decides what each lane of a sheet stands for: a reviewer, a round, a mean, or nothing.
func (r *reader) settleLanes(s *sheet) {
	s.hasDelta = s.hasDelta || slices.ContainsFunc(s.lanes, func(l *lane) bool { return l.Role == vocab.Delta })
	s.keepNamesakes()
	s.drop("not a score", func(l *lane) bool { return !l.CanScore() })
	s.drop("no scores", func(l *lane) bool { return !l.hasScores() && l.isAnonymous() && !s.declared && !l.mistyped() })
	s.dropSecondary()
	s.splitArrows()
	r.settleR(s)
	r.settleUnexplained(s)
	if s.doubt == nil {
		r.settlePlain(s)
	}
	if s.doubt == nil {
		r.orderLanes(s)
	}
	s.hasPanel = len(s.where((*lane).isReviewer)) > 1
	s.count()
}

func (l *lane) isAnonymous() bool { return l.Reviewer.Name == "" && !l.HasR && !l.When.Stated() }

func (l *lane) isUnexplained() bool {
	return l.isAnonymous() && (l.Role == vocab.Unexplained || l.Qualified)
}

func (l *lane) isPlain() bool { return l.isAnonymous() && l.Role != vocab.Mean && !l.isUnexplained() }

func (l *lane) isReviewer() bool { return l.Reviewer.Name != "" && l.Role != vocab.Mean }

func (l *lane) isTimelessMean() bool { return l.Role == vocab.Mean && !l.HasR && !l.When.Stated() }

func (l *lane) mistyped() bool { return slices.ContainsFunc(l.entries, entry.looksMistyped) }

func (s *sheet) where(is func(*lane) bool) []*lane {
	return slices.DeleteFunc(slices.Clone(s.lanes), func(l *lane) bool { return !is(l) })
}

func (s *sheet) has(is func(*lane) bool) bool { return slices.ContainsFunc(s.lanes, is) }

func (s *sheet) drop(meaning string, is func(*lane) bool) {
	s.lanes = slices.DeleteFunc(s.lanes, func(l *lane) bool {
		if !is(l) {
			return false
		}
		s.explain(l.Text, meaning)
		return true
	})
}

// keepNamesakes takes a lone "Max" or "Min" under "Reviewer" for a person. Statistics come together.
func (s *sheet) keepNamesakes() {
	others := s.where(func(l *lane) bool { return l.keyed && l.Role != vocab.Score })
	for _, l := range others {
		name, _, _ := strings.Cut(l.Text, " ")
		if !vocab.Namesakes.Is(name) || !strings.HasPrefix(others[0].Text, name) {
			return
		}
	}
	for _, l := range others {
		name, _, _ := strings.Cut(l.Text, " ")
		l.Role, l.Reviewer = vocab.Score, vocab.Reviewer{Name: name}
	}
}

// dropSecondary drops a status or judgement that only accompanies the scores.
func (s *sheet) dropSecondary() {
	isVerdict := func(l *lane) bool { return l.Role == vocab.Verdict && l.isAnonymous() }
	if s.has(func(l *lane) bool { return !isVerdict(l) && l.hasDimensions() }) {
		s.drop("not a score", isVerdict)
	}
	if s.has(func(l *lane) bool { return l.hasDimensions() && !l.isJudged() && !l.isUnexplained() }) {
		s.drop("not a score", func(l *lane) bool { return l.isAnonymous() && l.isJudged() })
	}
}

// splitArrows makes two rounds of a lone lane whose cells all read "68 → 74".
func (s *sheet) splitArrows() {
	if len(s.lanes) != 1 || !s.lanes[0].hasDimensions() {
		return
	}
	now := s.lanes[0]
	before := &lane{Header: vocab.Header{Role: vocab.Score, When: vocab.When{Tense: vocab.Previous}, Reviewer: now.Reviewer}, sheet: s}
	for _, e := range now.entries {
		if e.cell.Earlier == nil && e.cell.IsScore() && e.isDimension() {
			return
		}
		if e.cell.Earlier != nil {
			scale := e.cell.Scale
			if e.cell = *e.cell.Earlier; !e.cell.HasScale() {
				e.cell.Scale = scale
			}
			before.entries = append(before.entries, e)
		}
	}
	now.Role, now.When, now.HasR, now.Qualified = vocab.Score, vocab.When{}, false, false
	s.lanes = []*lane{before, now}
}

// settleR decides whether "R1 | R2 | R3" are reviewers or rounds.
func (r *reader) settleR(s *sheet) {
	seats := map[string]int{}
	for _, l := range s.lanes {
		seats[l.Reviewer.Name]++
	}
	for _, l := range s.lanes {
		if l.isReviewer() && seats[l.Reviewer.Name] == 1 && l.When.Family > vocab.Rounds {
			l.When = vocab.When{} // the date of a report, or a model's version
		}
		switch {
		case !l.HasR:
		case l.Role == vocab.Mean, l.Reviewer.Name != "" && seats[l.Reviewer.Name] > 1, l.When.Tense != vocab.Timeless && seats[""] <= 2:
			l.setR(ColumnsRounds) // "R9 mean", "EIC R1 | EIC R2", "Previous (R1)"
		case l.Reviewer.Name != "":
			l.HasR = false
		}
	}
	bare := s.where(func(l *lane) bool { return l.HasR })
	if len(bare) == 0 {
		return
	}
	meaning := cmp.Or(r.hint.Columns, r.meaningOfR(s, bare), r.options.Columns)
	if meaning == "" && len(bare) == 1 {
		meaning = ColumnsReviewers
	}
	if meaning == "" {
		s.doubt = r.refuseSheet(s, s.FirstLine, headersOf(bare)+" can be reviewers or rounds", columnsCure)
		return
	}
	for _, l := range bare {
		l.setR(meaning)
	}
}

func (l *lane) setR(meaning Columns) {
	if meaning == ColumnsRounds {
		l.When = vocab.When{Family: vocab.Rounds, Number: l.R}
	} else {
		l.Reviewer = vocab.NumberedReviewer(l.R)
	}
	l.HasR = false
}

// meaningOfR is what the file itself shows; empty if a careful reader could not tell.
func (r *reader) meaningOfR(s *sheet, bare []*lane) Columns {
	byNumber := func(a, b *lane) int { return a.R - b.R }
	first, last := slices.MinFunc(bare, byNumber), slices.MaxFunc(bare, byNumber)
	others := s.where(func(l *lane) bool { return !l.HasR })
	headed := !slices.ContainsFunc(bare, func(l *lane) bool { return !r.reviewerHeadings[vocab.NumberedReviewer(l.R).Name] })
	switch titled := r.isTitled(s.scope, last.R); {
	case s.has((*lane).isReviewer), s.has((*lane).isTimelessMean),
		len(bare) > 1 && slices.ContainsFunc(others, func(l *lane) bool { return l.When.Counted() || l.When.Tense == vocab.Previous }),
		len(bare) > 1 && slices.ContainsFunc(others[:min(len(others), mostCompared)], func(l *lane) bool { return averages(bare, l) && !averages([]*lane{last}, l) }):
		return ColumnsReviewers
	case s.hasDelta, first.R == 0, len(bare) == 1 && len(others) > 0, titled && !headed,
		slices.ContainsFunc(others, func(l *lane) bool { return l.When.Tense == vocab.Current }):
		return ColumnsRounds
	case headed && !titled, !titled && s.scope.announces(vocab.Comparing):
		return ColumnsReviewers
	case !headed && s.scope.announces(vocab.Progressing):
		return ColumnsRounds
	}
	return r.corroborate(s, bare, last)
}

func (r *reader) isTitled(in *scope, round int) bool {
	if counted := in.nearest(func(s *scope) bool { return s.when.Family == vocab.Rounds }); counted.when.Counted() {
		return counted.when.Number == round
	}
	if r.title == nil || r.title.reviewer.Name != "" {
		return false
	}
	n, ok := vocab.RNumber(r.title.title)
	return ok && n == round
}

// corroborate looks for the same numbers elsewhere in the file: under a reviewer's name,
// as the report's own scores, or as their mean.
func (r *reader) corroborate(s *sheet, bare []*lane, last *lane) Columns {
	const mostSheets = 100
	for _, other := range r.sheets[:min(len(r.sheets), mostSheets)] {
		if other == s || len(other.lanes) != 1 || len(bare) < 2 {
			continue
		}
		named := other.scope.owner().reviewer.Name != "" && len(r.reviewerHeadings) > 1
		switch l := other.lanes[0]; {
		case named && slices.ContainsFunc(bare, func(b *lane) bool { return averages([]*lane{b}, l) }), averages(bare, l) && !averages([]*lane{last}, l):
			return ColumnsReviewers
		case averages([]*lane{last}, l) && !averages(bare, l):
			return ColumnsRounds
		}
	}
	return ""
}

// settleUnexplained decides on lanes under headers such as "Alice" or "GPT".
func (r *reader) settleUnexplained(s *sheet) {
	unknown := s.where((*lane).isUnexplained)
	if len(unknown) == 0 || s.doubt != nil {
		return
	}
	reviewers, means := s.where((*lane).isReviewer), s.where((*lane).isTimelessMean)
	seated := !slices.ContainsFunc(unknown, func(l *lane) bool { return vocab.NamedReviewer(l.Text).Seat == "" })
	meaning := cmp.Or(r.hint.Columns, r.options.Columns)
	switch {
	case len(s.lanes) == 1:
		return
	case len(means) > 0 && averages(reviewers, means[0]):
		meaning = ""
	case len(reviewers) > 0, len(unknown) > 1 && (seated || len(means) > 0) && r.hint.Columns == "":
		meaning = ColumnsReviewers
	case len(unknown) > 1 && slices.ContainsFunc(s.where((*lane).isPlain), func(l *lane) bool { return averages(unknown, l) }):
		meaning = ColumnsReviewers
	case len(unknown) < len(s.lanes)-len(means) || len(unknown) == 1:
		meaning = ""
	case meaning == "":
		s.doubt = r.refuseSheet(s, s.FirstLine, headersOf(unknown)+" can be reviewers, rounds, or no scores at all", columnsCure)
		return
	}
	if meaning == "" {
		s.drop("not read: nothing says that these are scores", (*lane).isUnexplained)
		r.refuseOrphans(s, unknown)
		return
	}
	giveMeaning(unknown, meaning)
}

// refuseOrphans keeps a mistyped key in a native file from silently costing a dimension its score.
func (r *reader) refuseOrphans(s *sheet, dropped []*lane) {
	scored := s.keys()
	for _, l := range dropped {
		for _, e := range l.entries {
			if s.declared && e.isDimension() && e.cell.IsScore() && !scored[e.name.Key] {
				s.doubt = r.refuseSheet(s, e.line, quote(e.name.Name)+" has "+quote(l.Text)+" but no score", "name the key `score`")
				return
			}
		}
	}
}

// giveMeaning makes reviewers of lanes, or rounds in the order in which they stand.
func giveMeaning(lanes []*lane, meaning Columns) {
	for i, l := range lanes {
		switch name := vocab.WithoutScore(l.Text); {
		case meaning == ColumnsRounds:
			l.When = vocab.When{Family: vocab.Stages, Number: i + 1}
		case name == "":
			l.Reviewer = vocab.NumberedReviewer(i + 1)
		default:
			l.Reviewer = vocab.NamedReviewer(name)
		}
	}
}

// settlePlain leaves at most one lane that is only headed "Score".
func (r *reader) settlePlain(s *sheet) {
	plain := s.where((*lane).isPlain)
	if s.has((*lane).isReviewer) {
		for _, l := range plain {
			l.Role = vocab.Mean
		}
		return
	}
	if len(plain) < 2 {
		return
	}
	if source := commonSource(plain); source != nil {
		for _, l := range plain {
			if total := totalOf(l); total != nil && totalOf(source) == nil {
				source.entries = append(source.entries, *total)
			}
		}
		s.drop("the same scores, weighted or on another scale", func(l *lane) bool { return l.isPlain() && l != source })
	} else if meaning := cmp.Or(r.hint.Columns, r.options.Columns); meaning != "" {
		giveMeaning(plain, meaning)
	} else {
		s.doubt = r.refuseSheet(s, s.FirstLine, headersOf(plain)+" all hold scores, and can be reviewers or rounds", columnsCure)
	}
}

func headersOf(lanes []*lane) string {
	const most = 5
	var texts []string
	for _, l := range lanes[:min(len(lanes), most)] {
		texts = append(texts, quote(l.Text))
	}
	if len(lanes) > most {
		texts = append(texts, fmt.Sprintf("and %d more", len(lanes)-most))
	}
	return "the columns " + strings.Join(texts, ", ")
}
