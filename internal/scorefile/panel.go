package scorefile

import (
	"cmp"
	"slices"
	"strings"

	"github.com/score-trajectory/score-trajectory/internal/scorefile/vocab"
	"github.com/score-trajectory/score-trajectory/internal/trajectory"
)

// panel is the reviewers of one round, each with every lane that tells of their review.
type panel struct {
	seats []*seat
	// named finds a seat by its name, and headed by the name that a heading gave it.
	named, headed map[string]*seat
	of            map[*lane]*seat
	summary       bool
	commit        string
}

type seat struct {
	trajectory.Review
	// main is the lane that the scores come from; repeats can only add to it.
	main    *lane
	repeats []*lane
}

func (p *panel) hasScores() bool {
	return slices.ContainsFunc(p.seats, func(s *seat) bool { return len(s.Scores) > 0 })
}

func (p *panel) reviews() []trajectory.Review {
	var reviews []trajectory.Review
	for _, s := range p.seats {
		if len(s.Scores) > 0 {
			reviews = append(reviews, s.Review)
		}
	}
	return reviews
}

// seatPanel makes reviews of one round's lanes, which come the most trusted first.
func (r *reader) seatPanel(lanes []*lane) (*panel, error) {
	p := &panel{named: map[string]*seat{}, headed: map[string]*seat{}, of: map[*lane]*seat{}}
	scoring, rest := r.chooseLanes(lanes)
	for _, l := range scoring {
		p.seat(l)
	}
	slices.SortStableFunc(p.seats, func(a, b *seat) int { return cmp.Compare(a.main.sheet.FirstLine, b.main.sheet.FirstLine) })
	var shared []*lane
	for _, l := range rest {
		if s := p.find(l.Reviewer, !l.sheet.hasPanel); s != nil {
			p.of[l], s.repeats = s, append(s.repeats, l)
		} else if !l.isReviewer() {
			shared = append(shared, l)
		} else if !l.hasScores() && l.sheet.hasDimensions() {
			r.notice("reviewer-without-scores", l.line(), "%s gave no score, and does not count in the panel.", l.Reviewer.Name)
		}
	}
	for _, s := range p.seats {
		if err := r.fillSeat(s); err != nil {
			return nil, err
		}
	}
	if len(p.seats) > 0 {
		main := p.seats[0].main
		p.commit = main.sheet.scope.nearest(func(s *scope) bool { return s.commit != "" }).commit
		p.summary = len(p.seats) == 1 && !main.isReviewer() && r.isSummary(main, lanes)
	}
	r.shareOverall(p, shared)
	return p, nil
}

func (l *lane) line() int {
	if len(l.entries) > 0 {
		return l.entries[0].line
	}
	return l.sheet.FirstLine
}

// isSummary reports whether scores are a panel's together.
func (r *reader) isSummary(main *lane, round []*lane) bool {
	return main.Role == vocab.Mean || main.sheet.scope.announces(vocab.Pooling) ||
		slices.ContainsFunc(round, func(l *lane) bool { return l.isReviewer() && l.sheet.hasPanel })
}

// chooseLanes picks the lanes whose dimensions count. Where reviewers have their own, a mean does not.
func (r *reader) chooseLanes(lanes []*lane) (scoring, rest []*lane) {
	full := slices.DeleteFunc(slices.Clone(lanes), func(l *lane) bool {
		return !l.hasDimensions() && (l.err == nil || l.sheet.known == 0 && !l.sheet.declared)
	})
	if len(full) == 0 {
		full = slices.DeleteFunc(slices.Clone(lanes), func(l *lane) bool { return l.total == nil || l.total.faint })
	}
	if len(full) == 0 {
		return nil, lanes
	}
	best := full[0]
	individual := slices.ContainsFunc(full, func(l *lane) bool {
		return l.isReviewer() && l.sheet.tier() == best.sheet.tier() && l.isJudged() == best.isJudged()
	})
	chosen := map[*lane]bool{}
	for _, l := range full {
		switch {
		case l.isJudged() != best.isJudged() && l.sheet != best.sheet && l.sheet.tier() < best.sheet.tier():
			r.passOver(l.sheet)
		case l.isReviewer() == individual:
			scoring, chosen[l] = append(scoring, l), true
		}
	}
	// A table of the whole panel goes first: its names hold, and the reports join it by their scores.
	slices.SortStableFunc(scoring, func(a, b *lane) int { return compareBool(b.inPanel(best), a.inPanel(best)) })
	return scoring, slices.DeleteFunc(slices.Clone(lanes), func(l *lane) bool { return chosen[l] })
}

func (l *lane) inPanel(best *lane) bool {
	return l.isReviewer() && l.sheet.hasPanel && l.sheet.tier() == best.sheet.tier()
}

// mostCompared bounds the search for a reviewer by their scores.
const mostCompared = 50

func (p *panel) seat(l *lane) {
	s := p.match(l)
	switch {
	case s == nil && l.sheet.scope.owner().guessed && len(p.seats) > 1 && averages(p.mains(), l):
		return
	case s == nil:
		s = &seat{Review: trajectory.Review{Reviewer: l.Reviewer.Name}, main: l}
		if p.named[strings.ToLower(s.Reviewer)] != nil {
			s.Reviewer += " (" + cmp.Or(l.Reviewer.Seat, "2") + ")"
		}
		p.seats, p.named[strings.ToLower(s.Reviewer)] = append(p.seats, s), s
	default:
		s.repeats = append(s.repeats, l)
	}
	if p.of[l] = s; !l.sheet.hasPanel {
		p.headed[strings.ToLower(l.Reviewer.Name)] = s
	}
}

func (p *panel) mains() []*lane {
	var lanes []*lane
	for _, s := range p.seats[:min(len(p.seats), mostCompared)] {
		lanes = append(lanes, s.main)
	}
	return lanes
}

// match finds the seat that a lane repeats: by its heading, by the same scores, by the same role, or by name.
func (p *panel) match(l *lane) *seat {
	name := strings.ToLower(l.Reviewer.Name)
	if s := p.headed[name]; s != nil && !l.sheet.hasPanel {
		return s
	}
	byName := p.named[name]
	if name == "" || byName != nil && compare(byName.main, l).same() {
		return byName
	}
	var byRole *seat
	for _, s := range p.seats[:min(len(p.seats), mostCompared)] {
		if s.main.sheet == l.sheet || !s.main.sheet.hasPanel && !l.sheet.scope.owner().guessed {
			continue
		}
		if d := compare(s.main, l); d.same() && d.shared >= 3 && !l.isJudged() {
			return s
		}
		if l.Reviewer.Seat != "" && l.Reviewer.Seat == s.main.Reviewer.Seat {
			byRole = s
		}
	}
	return cmp.Or(byRole, byName)
}

// find gives the seat of a reviewer. With one seat, whatever names nobody is theirs.
func (p *panel) find(reviewer vocab.Reviewer, byHeading bool) *seat {
	name := strings.ToLower(reviewer.Name)
	if len(p.seats) == 1 && name == "" {
		return p.seats[0]
	}
	if s := p.headed[name]; s != nil && byHeading {
		return s
	}
	return p.named[name]
}

// fillSeat takes a review's scores from its main lane, and from repeats what that one lacks.
func (r *reader) fillSeat(s *seat) error {
	main := s.main
	if main.err != nil {
		return main.err
	}
	s.Scores, s.Recommendation = append(make([]trajectory.Score, 0, len(main.scores)+1), main.scores...), main.recommendation
	r.use(main, s)
	for _, l := range s.repeats {
		s.Recommendation = cmp.Or(s.Recommendation, l.recommendation)
		if l.err != nil && l.sheet.tier() == certain && !l.sheet.prose && l.Role != vocab.Mean && !main.sheet.prose && l.scale.known() {
			return l.err
		}
		if l.err == nil {
			r.addRepeat(s, l)
		}
	}
	overall, ok, err := r.statedOverall(append([]*lane{main}, s.repeats...), s)
	if ok {
		s.Scores = append(s.Scores, overall)
	}
	if err != nil {
		return err
	}
	return nil
}

func (r *reader) addRepeat(s *seat, l *lane) {
	d := compare(s.main, l)
	if l.Role != vocab.Mean || s.main.Role == vocab.Mean {
		for _, pair := range d.pairs[:min(len(d.pairs), 1)] {
			r.disagree(pair[0], pair[1])
		}
	}
	continues := l.sheet.prose == s.main.sheet.prose && d.shared == 0 && l.sheet.tier() == s.main.sheet.tier() && l.sheet.known > 0
	if len(d.pairs) > 0 || l.isJudged() != s.main.isJudged() || d.shared == 0 && !continues && l.sheet.rubric < len(l.scores) {
		if d.shared == 0 && len(l.scores) > 1 && !l.sheet.prose {
			r.passOver(l.sheet)
		}
		return
	}
	for _, score := range l.scores {
		_, inRubric := trajectory.InRubric(score.Key)
		if _, has := s.Score(score.Key); !has && len(s.Scores) <= MaxDimensions && (inRubric || continues || l.sheet.prose == s.main.sheet.prose) {
			s.Scores = append(s.Scores, score)
			r.use(l, s)
		}
	}
}

func (r *reader) disagree(kept, other trajectory.Score) {
	shown := func(s trajectory.Score) string { return cmp.Or(s.Written, s.Value.Format(2)) }
	r.notice("scores-disagree", other.At.Line, "%s is %s here but %s on line %d, which counts. Make the two agree.",
		kept.Name, shown(other), shown(kept), kept.At.Line)
}

// use records that a lane's scores count, for `read`.
func (r *reader) use(l *lane, s *seat) {
	if l.explained {
		return
	}
	l.explained, l.sheet.used = true, true
	l.sheet.Scale = cmp.Or(l.sheet.Scale, l.describeScale())
	meaning := "scores"
	switch {
	case l.Role == vocab.Mean:
		meaning = "a panel's mean"
	case s != nil && s.Reviewer != "" && (l.sheet.hasPanel || l.keyed):
		meaning = "scores by " + s.Reviewer
	}
	if l.When.Stated() {
		meaning += " of one round"
	}
	if !l.sheet.prose && l.sheet.Kind != "map" {
		l.sheet.explain(l.Text, meaning)
	}
}
