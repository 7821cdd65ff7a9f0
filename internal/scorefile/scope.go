package scorefile

import (
	"iter"

	"github.com/score-trajectory/score-trajectory/internal/scorefile/vocab"
	"github.com/score-trajectory/score-trajectory/internal/trajectory"
)

// scope is a part of a file, under a heading or key, with what holds for everything in it.
type scope struct {
	parent      *scope
	title       string
	line, level int
	// name is the title, read as a dimension.
	name vocab.Name
	// topic marks a scope that is about the dimension of that name.
	topic bool

	reviewer vocab.Reviewer
	// declared marks a reviewer whom a field names. One from a heading counts only beside others.
	declared bool
	// guessed marks a reviewer who is one only because the neighbouring headings are.
	guessed bool
	// claim is a "Reviewer: …" line somewhere inside. It serves to tell reports in one file apart.
	claim vocab.Reviewer

	when     vocab.When
	whenLine int
	byField  bool
	// shift moves the scope by whole rounds, where the columns setting makes rounds of tables.
	shift int

	scale, overallScale trajectory.Number
	scaleLine           int
	commit              string

	// imagined marks forecasts, examples and templates.
	imagined bool
	// closed marks an issue whose status says that it is resolved.
	closed bool
	// scored is set once a candidate for scores stands inside.
	scored bool
	// flat marks a reviewer's heading whose sections stand at its own level.
	flat bool
	// panel marks a scope with a scoring reviewer directly under it.
	panel bool
}

func (s *scope) child(title string, line int) *scope {
	return &scope{parent: s, title: title, line: line, imagined: s.imagined}
}

// outwards yields the scope and those around it.
func (s *scope) outwards() iter.Seq[*scope] {
	return func(yield func(*scope) bool) {
		for s != nil && yield(s) {
			s = s.parent
		}
	}
}

// nearest is the innermost scope with a property, or an empty one.
func (s *scope) nearest(has func(*scope) bool) *scope {
	for around := range s.outwards() {
		if has(around) {
			return around
		}
	}
	return &nowhere
}

// nowhere is never written to.
var nowhere scope

func (s *scope) owner() *scope {
	return s.nearest(func(s *scope) bool { return s.reviewer.Name != "" })
}

func (s *scope) markScored() {
	for around := range s.outwards() {
		around.scored = true
	}
}

// announces reports whether the heading or label right over a scope has one of the phrases.
func (s *scope) announces(phrases vocab.Phrases) bool {
	titled := s.nearest(func(s *scope) bool { return s.title != "" })
	return phrases.In(titled.title) || titled.level > 6 && titled.parent.announces(phrases)
}
