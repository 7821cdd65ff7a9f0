package trajectory

import (
	"cmp"
	"fmt"
	"slices"
)

// Judgement is an ordered word that stands in place of a number.
type Judgement string

// The two vocabularies of judgements.
const (
	Exceeds     Judgement = "EXCEEDS"
	Meets       Judgement = "MEETS"
	PartlyMeets Judgement = "PARTLY_MEETS"
	DoesNotMeet Judgement = "DOES_NOT_MEET"

	Pass  Judgement = "PASS"
	Warn  Judgement = "WARN"
	Block Judgement = "BLOCK"
)

// kind tells which values can be compared with each other.
type kind int

const (
	noScore kind = iota
	numeric
	criteria
	verdicts
)

// Each vocabulary, from the bottom grade up.
var (
	criteriaGrades = []Judgement{DoesNotMeet, PartlyMeets, Meets, Exceeds}
	verdictGrades  = []Judgement{Block, Warn, Pass}
)

// Grade is a judgement's step above the bottom of its vocabulary, and the top step.
func (j Judgement) Grade() (step, top int) {
	if i := slices.Index(verdictGrades, j); i >= 0 {
		return i, len(verdictGrades) - 1
	}
	return slices.Index(criteriaGrades, j), len(criteriaGrades) - 1
}

// Value is a number on 0-100 or a judgement. The zero value is no score, which is never 0.
type Value struct {
	kind      kind
	number    Number
	judgement Judgement
}

// NumberValue makes a value from a number on 0-100.
func NumberValue(n Number) Value { return Value{kind: numeric, number: n} }

// JudgementValue makes a value from one of the Judgement constants.
func JudgementValue(j Judgement) Value {
	if slices.Contains(verdictGrades, j) {
		return Value{kind: verdicts, judgement: j}
	}
	return Value{kind: criteria, judgement: j}
}

// ParseValue reads what Exact wrote.
func ParseValue(text string) (Value, error) {
	if text == "" {
		return Value{}, nil
	}
	if step, _ := Judgement(text).Grade(); step >= 0 {
		return JudgementValue(Judgement(text)), nil
	}
	n, err := parseExact(text)
	if err != nil {
		return Value{}, fmt.Errorf("%.40q is neither a number nor a judgement", text)
	}
	return NumberValue(n), nil
}

// IsScore is false for the zero Value.
func (v Value) IsScore() bool { return v.kind != noScore }

// Number returns the value if it is a number.
func (v Value) Number() (Number, bool) { return v.number, v.kind == numeric }

// Judgement returns the value if it is a judgement.
func (v Value) Judgement() (Judgement, bool) { return v.judgement, v.judgement != "" }

// Cmp orders two values. ok is false for a number against a judgement, for two
// vocabularies, and for a score against none.
func (v Value) Cmp(w Value) (order int, ok bool) {
	switch {
	case v.kind != w.kind:
		return 0, false
	case v.kind == numeric:
		return v.number.Cmp(w.number), true
	}
	a, _ := v.judgement.Grade()
	b, _ := w.judgement.Grade()
	return cmp.Compare(a, b), true
}

// Equal reports whether v and w are the same value, or both no score.
func (v Value) Equal(w Value) bool {
	order, ok := v.Cmp(w)
	return ok && order == 0
}

// AtLeast reports whether v is comparable with w and no lower.
func (v Value) AtLeast(w Value) bool {
	order, ok := v.Cmp(w)
	return ok && order >= 0
}

// Format shows a number with at most this many decimals, a judgement as its word, and no score as "".
func (v Value) Format(decimals int) string {
	if v.kind == numeric {
		return v.number.Format(decimals)
	}
	return string(v.judgement)
}

// String is Format with one decimal.
func (v Value) String() string { return v.Format(1) }

// Exact is the text to store: ParseValue gives the same value back.
func (v Value) Exact() string {
	if v.kind == numeric {
		return v.number.Exact()
	}
	return string(v.judgement)
}
