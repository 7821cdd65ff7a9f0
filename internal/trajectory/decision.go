package trajectory

import (
	"slices"
	"time"
)

// Choice is one of the three options at a checkpoint.
type Choice string

// The three options.
const (
	Proceed     Choice = "proceed"
	TargetedFix Choice = "targeted-fix"
	Revert      Choice = "revert"
)

// Choices lists the options in the order shown.
func Choices() []Choice { return []Choice{Proceed, TargetedFix, Revert} }

// Title is the option's name in a sentence.
func (c Choice) Title() string {
	switch c {
	case Proceed:
		return "Proceed"
	case TargetedFix:
		return "Targeted fix"
	case Revert:
		return "Revert"
	}
	return string(c)
}

// Repaired is the status of a Fall that is no dimension: a file that cannot be
// read on the base branch, so that the branch's own version had to serve. Its
// Name is the path and its Key also identifies the content.
const Repaired Status = "repaired"

// Fall is one thing at a checkpoint, with the numbers that a decision is bound to.
type Fall struct {
	Paper string
	Dimension
	Status        Status
	Before, After Value
	// Median is the panel's median judgement, which can sink while After stays.
	Median Value
}

// Falls is a regression set: everything at the checkpoint at one time.
type Falls []Fall

// Falls lists the comparison's checkpoint for the named paper.
func (c Comparison) Falls(paper string) Falls {
	var falls Falls
	for _, r := range c.Checkpoint() {
		falls = append(falls, Fall{paper, r.Dimension, r.Status, r.Before, r.After, r.Median})
	}
	return falls
}

// Find returns the fall of a paper's dimension.
func (fs Falls) Find(paper string, key Key) (Fall, bool) {
	if i := slices.IndexFunc(fs, func(f Fall) bool { return f.Paper == paper && f.Key == key }); i >= 0 {
		return fs[i], true
	}
	return Fall{}, false
}

// Of keeps the falls of one paper.
func (fs Falls) Of(paper string) Falls {
	return slices.DeleteFunc(slices.Clone(fs), func(f Fall) bool { return f.Paper != paper })
}

// Uncovered lists what a decision on the shown set does not cover now. A fall is
// covered if it was shown for the same paper, with the same status and baseline
// value, and its current value is no lower.
func (fs Falls) Uncovered(now Falls) Falls {
	return slices.DeleteFunc(slices.Clone(now), func(f Fall) bool {
		shown, ok := fs.Find(f.Paper, f.Key)
		return ok && f.Status == shown.Status && f.Before.Equal(shown.Before) &&
			f.After.AtLeast(shown.After) && f.Median.AtLeast(shown.Median)
	})
}

// Covers reports whether a decision on the shown set holds for all that is at the checkpoint now.
func (fs Falls) Covers(now Falls) bool { return len(fs.Uncovered(now)) == 0 }

// Equal reports whether two sets hold the same falls with the same numbers.
func (fs Falls) Equal(other Falls) bool { return fs.Covers(other) && other.Covers(fs) }

// Decision is someone's answer to a checkpoint.
type Decision struct {
	Choice Choice
	By     string
	At     time.Time
	Reason string
	// Falls is what was on show when it was made.
	Falls Falls
	// PullRequest is the number of the labelled pull request; 0 for a committed decision.
	PullRequest int
}
