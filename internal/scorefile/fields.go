package scorefile

import (
	"strings"

	"github.com/score-trajectory/score-trajectory/internal/scorefile/document"
	"github.com/score-trajectory/score-trajectory/internal/scorefile/vocab"
)

// verdict is a recommendation, such as "Major Revision".
type verdict struct {
	text  string
	scope *scope
}

// readField reads a line that tells about its report: "Recommendation: Accept", "Review round: 2",
// or such a value under its heading.
func (r *reader) readField(block, before placed) {
	text := vocab.Narrow(block.Text)
	if ticked, ok := strings.CutPrefix(strings.ToLower(vocab.Clip(text, 4)), "[x]"); ok && ticked != "" {
		if vocab.Recommendation.Mentions(block.in.title) {
			r.addVerdict(text[len("[x]"):], block.in)
		}
		return
	}
	set := false
	for part := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '·' || r == '|' }) {
		if cuts := vocab.Separators(part); len(cuts) > 0 {
			set = r.setField(strings.TrimSpace(part[:cuts[0].Start]), strings.TrimSpace(part[cuts[0].End:]), block) || set
		}
	}
	if set {
		return
	}
	if before.opens != nil && before.opens == block.in && !strings.HasPrefix(text, "[") {
		r.setField(strings.TrimRight(vocab.Unnumber(block.in.title), ":"), text, block)
	}
	if vocab.StatesScale(text) {
		r.setScale(text, block)
	}
}

func (r *reader) setField(key, value string, block placed) bool {
	const longestKey = 48
	if len(key) > longestKey || value == "" {
		return false
	}
	switch {
	case vocab.Recommending.Is(key):
		r.addVerdict(value, block.in)
	case vocab.ReviewerKey.Names(key):
		reviewer := vocab.NamedReviewer(vocab.Clip(value, 80))
		for s := range block.in.outwards() {
			if s.claim.Name == "" {
				s.claim = reviewer
			}
		}
	case vocab.Phrase(key) == "scale" && vocab.ReadCell(value).Form == vocab.Numeric:
		r.setScale("scores out of "+value, block)
	case vocab.RoundField.Is(key):
		r.setRound(vocab.ReadRoundKey(value), block)
	case vocab.Typing.Is(key) && block.in.parent != nil && !block.in.topic:
		// A weakness with a type is a comment on that dimension.
		if name := r.names.read(value); name.Standing == vocab.Rubric {
			r.addRemark(remark{name: name, text: []string{block.in.title}, scope: block.in, line: block.in.line})
		}
	default:
		return false
	}
	return true
}

// setRound numbers the report that a "Round: 2" line stands in, unless a heading has.
func (r *reader) setRound(when vocab.When, block placed) {
	if when.Family != vocab.Rounds || block.in.nearest(func(s *scope) bool { return s.when.Family == vocab.Rounds }) != &nowhere {
		return
	}
	s := block.in.nearest(func(s *scope) bool { return s.parent == nil || s.level == 1 || s.reviewer.Name != "" })
	if s.scored {
		s = block.in
	}
	s.when, s.whenLine = when, block.Line
}

// setScale applies "All scores are out of 10" to the section that it stands in.
func (r *reader) setScale(text string, block placed) {
	section := block.in.nearest(func(s *scope) bool { return s.level < document.LabelLevel })
	if scale, overall := vocab.ScalesStated(text); scale.Sign() > 0 && section.scale.Sign() == 0 && !vocab.Statistic.Mentions(section.title) &&
		(section.parent == nil || section == r.title || vocab.Scoring.In(section.title)) {
		section.scale, section.overallScale, section.scaleLine = scale, overall, block.Line
	}
}

func (r *reader) addVerdict(text string, in *scope) {
	if text = vocab.ReadRecommendation(text); text != "" {
		r.verdicts = append(r.verdicts, verdict{text, in})
	}
}
