package scorefile

import (
	"strings"

	"github.com/score-trajectory/score-trajectory/internal/scorefile/document"
	"github.com/score-trajectory/score-trajectory/internal/scorefile/vocab"
	"github.com/score-trajectory/score-trajectory/internal/trajectory"
)

// readFields reads what a map says about its review, and returns its other children.
// A native file is held to the fields' forms; another tool's may use the same keys otherwise.
func (r *reader) readFields(node *document.Node, in *scope, native bool) ([]*document.Node, error) {
	var rest []*document.Node
	seen := map[string]int{}
	named := false
	for _, child := range node.Children {
		if line, twice := seen[child.Key]; twice && native {
			return nil, r.refuse(child.Line, quote(child.Key)+" is given twice, here and on line "+trajectory.Int(line).String(), "keep one")
		}
		seen[child.Key] = child.Line
		key, cure := vocab.Phrase(child.Key), ""
		switch {
		case child.Kind == document.Null:
		case vocab.HeadsP0(key) && key != "critical" || key == "critical" && child.Kind == document.List:
			cure = r.readP0Field(child, in)
		case child.Kind == document.Map && vocab.Metadata.Is(key):
			if _, err := r.readFields(child, in, false); err != nil {
				return nil, err
			}
			rest = append(rest, child)
		case vocab.ScaleField.Is(key) && field(child, vocab.Topping) != nil:
			in.scale, in.scaleLine = vocab.ScaleValue(field(child, vocab.Topping).Text), child.Line
		case child.Kind != document.Scalar && (!native || key != "round" && key != "scale"):
			rest = append(rest, child)
		case vocab.RoundField.Is(key):
			cure = setRoundField(child, in, key == "round")
		case vocab.ScaleField.Is(key):
			if in.scale, in.scaleLine = vocab.ScaleValue(child.Text), child.Line; in.scale.Sign() == 0 {
				cure = "write the top of the scale, such as 10 or 100"
			}
		case vocab.ReviewerField.Is(key):
			if !named && child.Text != "" {
				in.reviewer, in.declared, named = vocab.Reviewer{Name: vocab.Clip(child.Text, 80)}, true, true
			}
		case key == "commit":
			in.commit = child.Text
		case vocab.Recommending.Is(key):
			r.addVerdict(child.Text, in)
		default:
			rest = append(rest, child)
		}
		if cure != "" && native && (key == "round" || key == "scale" || key == "p0") {
			err := r.refuse(child.Line, "`"+key+"` cannot be "+describeNode(child), cure)
			err.Scored = true
			return nil, err
		}
	}
	return rest, nil
}

func describeNode(node *document.Node) string {
	if node.Kind == document.Scalar {
		return quote(node.Text)
	}
	if node.Kind == document.List {
		return "a list"
	}
	return "a map"
}

func setRoundField(node *document.Node, in *scope, binding bool) (cure string) {
	when := vocab.ReadRoundKey(node.Text)
	if !when.Counted() {
		return "write the round's number, such as 2"
	}
	in.when, in.whenLine, in.byField = when, node.Line, binding && when.Family == vocab.Rounds
	return ""
}

func (r *reader) readP0Field(node *document.Node, in *scope) (cure string) {
	var issues []trajectory.Issue
	switch count, counted := vocab.Count(node.Text); {
	case node.Kind == document.List:
		for _, item := range node.Children {
			if text := textOf(item); !vocab.SaysNone(text) && !isResolved(item) {
				issues = append(issues, r.issue(text, item.Line))
			}
		}
	case counted, strings.EqualFold(node.Text, "false"):
		r.issues = append(r.issues, issueList{kind: statedCount, scope: in, count: count})
		return ""
	case node.Kind == document.Scalar && strings.Contains(strings.TrimSpace(node.Text), " "):
		issues = append(issues, r.issue(node.Text, node.Line))
	default:
		return "write a list of the open issues, [] for none, or their number"
	}
	r.addIssues(vocab.Phrase(node.Key), in, issues...)
	return ""
}

// textOf is what an issue or weakness says.
func textOf(node *document.Node) string {
	if node.Kind == document.Scalar {
		return node.Text
	}
	var parts []string
	for _, child := range node.Children {
		if child.Kind == document.Scalar && (vocab.Describing.Is(child.Key) || node.Kind == document.List) {
			parts = append(parts, child.Text)
		}
	}
	if len(parts) == 0 && len(node.Children) > 0 {
		// "- Sampling: two sites only" is a map to YAML, and a sentence to its author.
		return strings.TrimSpace(node.Children[0].Key + ": " + node.Children[0].Text)
	}
	return strings.Join(parts, " ")
}

func isResolved(node *document.Node) bool {
	for _, child := range node.Children {
		if vocab.Verdict.Mentions(child.Key) && vocab.IsClosed(child.Text) || vocab.Closed.Is(child.Key) && child.Text == "true" {
			return true
		}
	}
	return false
}

// readWeakness reads an item with a severity or a type: a P0 issue, a comment on a dimension, or both.
func (r *reader) readWeakness(item *document.Node, key string, in *scope) {
	if severity := field(item, vocab.Grading); severity != nil && vocab.IsGrave(severity.Text) && !isResolved(item) {
		r.addIssues("severity "+key, in, r.issue(textOf(item), item.Line))
	}
	kind := field(item, vocab.Typing)
	if kind == nil || vocab.Praising.In(key) || field(item, vocab.Describing) == nil {
		return
	}
	note := remark{name: r.names.read(kind.Text), text: []string{textOf(item)}, scope: in, line: item.Line}
	for _, child := range item.Children {
		if text := flatten(child); vocab.Sections.Names(child.Key) && text != "" {
			note.sections = strings.Split(text, listBreak)
		}
	}
	r.addRemark(note)
}

// readCommentMap reads comments that stand apart from the scores, keyed by dimension.
func (r *reader) readCommentMap(node *document.Node, in *scope) {
	for _, child := range node.Children {
		if text := flatten(child); text != "" && !vocab.ReadCell(text).IsScore() {
			r.addRemark(remark{name: r.names.read(child.Key), text: strings.Split(text, listBreak), scope: in, line: child.Line})
		}
	}
}
