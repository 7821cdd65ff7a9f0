package layout

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/score-trajectory/score-trajectory/internal/scorefile"
	"github.com/score-trajectory/score-trajectory/internal/trajectory"
)

// part is what one file holds of one round.
type part struct {
	from  *item
	round scorefile.Round
}

func newestParts(files []*item) []part {
	var parts []part
	for _, it := range filter(files, (*item).scored) {
		parts = append(parts, part{it, it.newest()})
	}
	return parts
}

func (p part) listsPanel() bool { return len(p.round.Reviewers()) > 1 }

// rank orders the files of a round: a later rank only repeats an earlier one.
func (p part) rank() voice {
	if p.round.Summary || len(p.from.Rounds) > 1 && !p.from.namesRound() && !p.from.named {
		return max(p.from.rank, summaryVoice)
	}
	return p.from.rank
}

// turn orders the files of one rank: a reviewer's own, those that list a panel, and those that may be its mean.
func (p part) turn() int {
	switch {
	case p.listsPanel():
		return 1
	case p.rank() == ownVoice && (p.from.named || signature(p.from) != ""):
		return 0
	}
	return 2
}

// signed gives the part's reviews their reviewers' names. For a report in prose the
// path wins, since a byline is worded anew in each round; in data the field wins.
func (p part) signed() []seat {
	seats := make([]seat, len(p.round.Reviews))
	for i, review := range p.round.Reviews {
		prose := slices.Contains([]string{".md", ".txt"}, strings.ToLower(path.Ext(p.from.Path)))
		byPath := review.Reviewer == "" || len(seats) == 1 && (p.from.given || p.from.named && prose)
		seats[i] = seat{Review: review, from: p.from, byline: review.Reviewer, named: !byPath || p.from.named}
		if byPath {
			seats[i].Reviewer = p.from.reviewer
		}
	}
	return seats
}

// seat is one reviewer of the round that is being merged.
type seat struct {
	trajectory.Review
	from *item
	// byline is the name that the file gives.
	byline string
	named  bool
}

// key is equal for two reviews by one reviewer. All files that name nobody are one reviewer's.
func (s seat) key() string {
	if !s.named {
		return ""
	}
	return strings.ToLower(s.Reviewer)
}

// panel is the reviews of one round, each counted once.
type panel struct {
	trajectory.Round
	seats []seat
	index map[string]int
	// sources are the files whose scores count.
	sources []*item
	clashes []clash
	notices []trajectory.Notice
}

// clash is two different reviews by one reviewer.
type clash struct {
	first, second *item
	reviewer      string
}

func (p *panel) has(reviewer string) bool {
	_, found := p.index[strings.ToLower(reviewer)]
	return found
}

// mergePanel takes the reviewers' own reports first, and from the others only what those lack.
func mergePanel(parts []part) *panel {
	p := &panel{index: map[string]int{}}
	if len(parts) == 0 {
		return p
	}
	parts = slices.Clone(parts)
	slices.SortStableFunc(parts, func(a, b part) int {
		return cmp.Or(cmp.Compare(a.rank(), b.rank()), cmp.Compare(a.turn(), b.turn()))
	})
	best := parts[0]
	for _, pt := range parts {
		switch {
		case pt.listsPanel() && len(p.seats) > 0:
			p.addMissing(pt)
		case len(p.seats) > 0 && (pt.rank() > best.rank() || pt.rank() > ownVoice && best.listsPanel() || p.isRepeatedBy(pt)):
			p.addRepeat(pt)
		default:
			for _, s := range pt.signed() {
				p.add(s)
			}
		}
	}
	return p.settled()
}

func (p *panel) settled() *panel {
	p.Reviews = make([]trajectory.Review, len(p.seats))
	for i, s := range p.seats {
		p.Reviews[i] = s.Review
	}
	return p
}

// add seats a review, or joins it to the same reviewer's.
func (p *panel) add(s seat) {
	i, taken := p.index[s.key()]
	if taken && !agree(p.seats[i].Review, s.Review) && p.tellApart(&p.seats[i], &s) {
		p.index[p.seats[i].key()] = i
		i, taken = p.index[s.key()]
	}
	switch {
	case !taken:
		p.index[s.key()] = len(p.seats)
		p.seats = append(p.seats, s)
	case agree(p.seats[i].Review, s.Review):
		p.seats[i].Review = joined(p.seats[i].Review, s.Review)
	default:
		p.clashes = append(p.clashes, clash{p.seats[i].from, s.from, p.seats[i].Reviewer})
	}
	if len(s.Scores) > 0 && (len(p.sources) == 0 || p.sources[len(p.sources)-1] != s.from) {
		p.sources = append(p.sources, s.from)
	}
}

// tellApart gives "methods_r1" and "methods_r2" their full names back.
func (p *panel) tellApart(a, b *seat) bool {
	if sameName(a.from.fullName, b.from.fullName) || b.Reviewer != b.from.reviewer || !a.from.namesRound() {
		return false
	}
	a.Reviewer, b.Reviewer = a.from.fullName, b.from.fullName
	return a.named && b.named
}

// comment adds words without scores.
func (p *panel) comment(s seat) {
	if len(s.Comments) > 0 {
		s.Scores = nil
		p.add(s)
	}
}

// agree reports whether no dimension has two different scores.
func agree(a, b trajectory.Review) bool {
	return !slices.ContainsFunc(a.Scores, func(s trajectory.Score) bool {
		other, both := b.Score(s.Key)
		return both && !other.Value.Equal(s.Value)
	})
}

// joined is a with what only b has. It leaves the slices of both untouched.
func joined(a, b trajectory.Review) trajectory.Review {
	a.Recommendation = cmp.Or(a.Recommendation, b.Recommendation)
	a.Scores = slices.Concat(a.Scores, filter(b.Scores, func(s trajectory.Score) bool {
		_, has := a.Score(s.Key)
		return !has
	}))
	said := map[string]bool{}
	for _, c := range a.Comments {
		said[string(c.Dimension)+" "+c.Text] = true
	}
	a.Comments = slices.Concat(a.Comments, filter(b.Comments, func(c trajectory.Comment) bool { return !said[string(c.Dimension)+" "+c.Text] }))
	return a
}

// remarks adds the comments of a file without scores, and those that only a file's twins have.
func (p *panel) remarks(it *item) {
	comments := it.Remarks
	if i := slices.IndexFunc(p.seats, func(s seat) bool { return len(it.twins) > 0 && s.from == it }); i >= 0 && !it.listsPanel() {
		for _, twin := range filter(it.twins, func(twin *item) bool { return twin.err == nil && len(p.seats[i].Comments) == 0 }) {
			words := trajectory.Review{Comments: twin.Remarks}
			if twin.scored() && len(twin.newest().Reviews) == 1 {
				words = twin.newest().Reviews[0]
			}
			words.Scores = nil
			p.seats[i].Review = joined(p.seats[i].Review, words)
		}
	}
	for _, own := range groupBy(comments, func(c trajectory.Comment) string { return c.Reviewer }) {
		review := trajectory.Review{Reviewer: cmp.Or(own[0].Reviewer, it.reviewer), Comments: own}
		p.comment(seat{Review: review, from: it, named: it.named || own[0].Reviewer != ""})
	}
}
