package layout

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/score-trajectory/score-trajectory/internal/scorefile"
	"github.com/score-trajectory/score-trajectory/internal/trajectory"
)

// Input is one matching file: what was read from it, or why it could not be read.
type Input struct {
	File scorefile.File
	Err  error
}

// ID tells the rounds of one tree apart, and orders them.
type ID struct {
	// Date is "2026-08-19", or empty.
	Date string
	// Number is 1 where none is given. Step orders a re-review after the review.
	Number, Step int
}

// Compare puts the older round first.
func (id ID) Compare(other ID) int {
	return cmp.Or(cmp.Compare(id.Date, other.Date), cmp.Compare(id.Number, other.Number), cmp.Compare(id.Step, other.Step))
}

// Round is the files of one round, merged.
type Round struct {
	trajectory.Round
	ID ID
	// Numbered tells that the path or the file gave the number.
	Numbered bool
	// Overwritten tells that its paths name no round, so a change of its scores is a new round.
	Overwritten bool
	// Quoted tells that it is known only as an earlier round in a later file.
	Quoted bool
	// Errors are of type *scorefile.Error.
	Errors []error
	// Unscored are its files without scores, and Opaque its documents that cannot be opened.
	Unscored, Opaque []string
	Notices          []trajectory.Notice
}

// Rounds sorts files into rounds, oldest first, those without scores included. It does not change its inputs.
func (m *Matcher) Rounds(inputs []Input) []Round {
	s := m.newSorting(inputs)
	s.dropLoneOveralls()
	s.pairTwins()
	s.demoteOutranked()
	s.settleDoubts()
	s.settleDates()
	s.numberByContent()
	s.joinSittings()
	s.joinReReviews()
	s.fitUndated()
	s.placeStrays()
	s.placeFinal()
	s.refuseUnknownRounds()
	s.refuseSeveralPapers()
	s.refuseStrayNumbers()
	return s.rounds()
}

func (s *sorting) rounds() []Round {
	slices.SortStableFunc(s.items, func(a, b *item) int { return a.at.Compare(b.at) })
	quotes := s.quotes()
	files := map[ID][]*item{}
	for id := range quotes {
		files[id] = nil
	}
	for _, it := range s.items {
		files[it.at] = append(files[it.at], it)
	}
	rounds := make([]Round, 0, len(files))
	newest := -1
	for _, id := range slices.SortedFunc(maps.Keys(files), ID.Compare) {
		round := s.merge(id, files[id], quotes[id])
		if round.HasScores() || len(round.Errors) > 0 {
			if newest >= 0 {
				// A first review without a number is not overwritten once a later round has followed it.
				rounds[newest].Overwritten = false
			}
			newest = len(rounds)
		}
		rounds = append(rounds, round)
	}
	if newest >= 0 {
		rounds[newest].Errors = append(rounds[newest].Errors, s.unclear...)
	}
	tellLabelsApart(rounds)
	return rounds
}

// merge makes one round of its files. Quotations serve only if those have no scores.
func (s *sorting) merge(id ID, files []*item, quotes []part) Round {
	round := Round{ID: id, Quoted: len(quotes) > 0 && !slices.ContainsFunc(files, (*item).counts)}
	parts := newestParts(files)
	if round.Quoted {
		parts = quotes
	}
	p := mergePanel(parts)
	for _, it := range files {
		round.take(it, p)
	}
	round.Reviews, round.P0 = p.settled().Reviews, mergeP0(files)
	for _, pt := range parts {
		round.ScoredCommit = cmp.Or(round.ScoredCommit, pt.round.ScoredCommit)
	}
	if round.Quoted {
		round.quote(quotes)
		return round
	}
	round.name(files, p.sources)
	round.Notices = append(round.Notices, p.notices...)
	for _, c := range p.clashes {
		err := twoReviews(c.first, c.second, c.reviewer)
		if c.first.series != c.second.series || c.first.namesRound() != c.second.namesRound() {
			// One of the two may belong to the newest round.
			s.unclear = append(s.unclear, err)
		} else {
			round.Errors = append(round.Errors, err)
		}
	}
	return round
}

// take records a file, and the words in it and in its twins that its scores did not bring.
func (r *Round) take(it *item, p *panel) {
	r.Files = append(r.Files, it.Path)
	r.Notices = append(append(r.Notices, it.Notices...), it.notes...)
	switch {
	case it.err != nil:
		r.Errors = append(r.Errors, it.err)
		return
	case Opaque(it.Path):
		r.Opaque = append(r.Opaque, it.Path)
		r.noScores(it, "Files of this kind cannot be read; commit its scores as Markdown, YAML, JSON or CSV.")
	case !it.scored():
		r.Unscored = append(r.Unscored, it.Path)
		r.noScores(it, it.NoScores)
	}
	p.remarks(it)
}

func (r *Round) noScores(it *item, why string) {
	r.Notices = append(r.Notices, trajectory.Notice{
		Code: "file-without-scores", At: trajectory.Position{File: it.Path},
		Message: strings.TrimSpace(it.Path + " gives no scores. " + why),
	})
}

// name labels the round after the files that its scores come from.
func (r *Round) name(files, sources []*item) {
	if sources = append(sources, filter(files, func(it *item) bool { return it.err != nil })...); len(sources) == 0 {
		sources = files
	}
	var by mark
	r.Overwritten = true
	for _, it := range sources {
		r.Numbered = r.Numbered || it.numbered() || it.counted && (!it.scored() || it.statedByTwin().newest().Numbering != scorefile.Unnumbered || it.namesRound())
		r.Overwritten = r.Overwritten && !it.namesRound()
		if it.by.kind > by.kind {
			by = it.by
		}
	}
	r.Label = label(r.ID, by, r.Numbered)
}

func (r *Round) quote(quotes []part) {
	r.Label = quotedLabel(r.ID, quotes[0])
	r.Numbered = quotes[0].round.Numbering != scorefile.Unnumbered
	for _, quote := range quotes {
		r.Files = append(r.Files, quote.from.Path)
		if !r.P0.Stated {
			r.P0 = quote.round.P0
		}
	}
}
