package layout

import (
	"cmp"
	"slices"
	"strconv"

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

func label(id ID, by mark, numbered bool) string {
	if !numbered && id.Date != "" {
		return id.Date
	}
	return "Round " + strconv.Itoa(id.Number)
}

// Rounds sorts files into rounds, oldest first.
func (m *Matcher) Rounds(inputs []Input) []Round {
	var rounds []Round
	index := map[ID]int{}
	for _, in := range inputs {
		p := m.place(in.File.Path, reading{})
		if _, ok := index[p.id]; !ok {
			index[p.id] = len(rounds)
			rounds = append(rounds, Round{ID: p.id, Numbered: p.numbered(), Overwritten: !p.namesRound(), Round: trajectory.Round{Label: label(p.id, p.by, p.numbered())}})
		}
		r := &rounds[index[p.id]]
		r.Files = append(r.Files, in.File.Path)
		switch {
		case in.Err != nil:
			r.Errors = append(r.Errors, in.Err)
		case Opaque(in.File.Path):
			r.Opaque = append(r.Opaque, in.File.Path)
		case len(in.File.Rounds) == 0:
			r.Unscored = append(r.Unscored, in.File.Path)
		default:
			r.P0 = in.File.P0
			for _, review := range in.File.Rounds[len(in.File.Rounds)-1].Reviews {
				review.Reviewer = cmp.Or(review.Reviewer, p.reviewer)
				r.Reviews = append(r.Reviews, review)
			}
		}
	}
	slices.SortFunc(rounds, func(a, b Round) int { return a.ID.Compare(b.ID) })
	return rounds
}
