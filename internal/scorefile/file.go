// Package scorefile turns the bytes of a score file or review report into
// reviews, with the position of every score. It is pure.
package scorefile

import "github.com/score-trajectory/score-trajectory/internal/trajectory"

// Limits on input. Past them a file is refused.
const (
	MaxFileSize   = 5 << 20
	MaxFiles      = 10_000
	MaxDimensions = 200
	MaxDepth      = 100
)

// Columns settles what columns such as "R1 | R2 | R3" mean.
type Columns string

// The values of the columns setting. The zero value leaves it to the file.
const (
	ColumnsReviewers Columns = "reviewers"
	ColumnsRounds    Columns = "rounds"
)

// Options are the settings that bear on reading. A file's own declarations outrank them.
type Options struct {
	// Scale serves for a file that declares none; 0 if not set.
	Scale   trajectory.Number
	Columns Columns
	// Aliases maps a name, as typed in the settings, to the name or key that it stands for.
	Aliases map[string]string
}

// File is what one file holds.
type File struct {
	Path string
	// Rounds are those with scores, oldest first. Most files have one, or none.
	Rounds []Round
	// P0 is what the file states about its newest round. A file without scores can state it too.
	P0 trajectory.P0
	// Remarks are comments on dimensions in a file without scores, for its round.
	Remarks []trajectory.Comment
	// Sources tell an author where the scores were found.
	Sources []Source
	// NoScores says why Rounds is empty, in a sentence.
	NoScores string
	Notices  []trajectory.Notice
}

// Round is one round as a single file gives it.
type Round struct {
	// Label is the file's own word for the round ("Round 2", "v3", "Previous"); empty if it has none.
	// Each Review's Reviewer is empty where the file names none.
	// P0 is stated only where the file says so for this round.
	trajectory.Round
	// Number is the round's number as the file gives it, if Numbering says that it does.
	Number    int
	Numbering Numbering
	// NumberAt is where the number stands.
	NumberAt trajectory.Position
	// Summary marks scores that the file itself calls a mean or consensus of a panel whose members it does not list.
	Summary bool
}

// Numbering says how a file numbers a round.
type Numbering int

// The ways in which a file numbers a round.
const (
	Unnumbered Numbering = iota
	// ByHeading is a title, heading or column header: a hint, which a path outranks.
	ByHeading
	// ByField is a `round` field, which a path must not contradict.
	ByField
)

// Source is a table, list or map that scores were read from.
type Source struct {
	// Kind is "table", "list", "map" or the like.
	Kind                string
	FirstLine, LastLine int
	// Columns says what each column was taken for: `"Weight": not a score`.
	Columns []string
	// Scale is "0-100", "out of 10" or "judgements", with where that came from.
	Scale string
}

// Error is a fault in a file, with its cure.
type Error struct {
	At trajectory.Position
	// Problem is what is wrong, and Cure what would be right.
	Problem, Cure string
	// Scored tells that the file evidently holds review scores, though they cannot be read as they stand.
	Scored bool
}

func (e *Error) Error() string { return e.At.String() + ": " + e.Problem + "; " + e.Cure }
