package scorefile

import (
	"slices"
	"strings"

	"github.com/score-trajectory/score-trajectory/internal/scorefile/document"
	"github.com/score-trajectory/score-trajectory/internal/scorefile/vocab"
)

// listBreak joins the items of a list in one cell.
const listBreak = "\n\n"

// flatten is a scalar's text, or that of a list of scalars.
func flatten(node *document.Node) string {
	if node.Kind != document.List {
		return strings.TrimSpace(node.Text)
	}
	var items []string
	for _, item := range node.Children {
		if item.Kind == document.Scalar {
			items = append(items, strings.TrimSpace(item.Text))
		}
	}
	return strings.Join(items, listBreak)
}

// tabulator lays maps out as a table, so that their keys are read like any header.
type tabulator struct {
	header  document.Row
	columns map[string]int
	rows    []document.Row
}

func newTabulator(line int) *tabulator {
	return &tabulator{header: document.Row{Line: line, Cells: []string{"dimension"}}, columns: map[string]int{}}
}

func (t *tabulator) set(row *document.Row, key, text string, line int) {
	if vocab.Score.Names(key) && !vocab.Judging.Is(key) || row.Cell(t.columns["score"]) == "" && vocab.Judging.Is(key) {
		key = "score"
	}
	column, ok := t.columns[key]
	if !ok {
		if column = len(t.header.Cells); column >= maxColumns {
			return
		}
		t.columns[key], t.header.Cells = column, append(t.header.Cells, key)
	}
	for len(row.Cells) <= column {
		row.Cells, row.Lines = append(row.Cells, ""), append(row.Lines, 0)
	}
	if row.Cells[column] != "" {
		text = row.Cells[column] + " and " + text // a key given twice is no one score
	}
	row.Cells[column], row.Lines[column] = text, line
}

// add makes a row of a dimension's value: a score, or a map with one.
func (t *tabulator) add(label string, value, skip *document.Node) {
	row := document.Row{Line: value.Line, Cells: []string{label}, Lines: []int{0}}
	switch {
	case value.Kind == document.List && len(value.Children) > 0:
		t.set(&row, "score", "["+strings.ReplaceAll(flatten(value), listBreak, ", ")+"] as a list", value.Line)
	case value.Kind != document.Map:
		t.set(&row, "score", value.Text, value.Line)
	}
	for _, child := range value.Children {
		switch {
		case value.Kind != document.Map || child == skip:
		case child.Kind == document.Map && vocab.Score.Names(child.Key):
			for _, each := range child.Children {
				t.set(&row, each.Key, flatten(each), each.Line)
			}
		case child.Kind == document.Map:
			if score := field(child, vocab.Scoring); score != nil {
				t.set(&row, child.Key, score.Text, score.Line)
			}
		default:
			t.set(&row, child.Key, flatten(child), child.Line)
		}
	}
	t.rows = append(t.rows, row)
}

func (r *reader) gatherRows(t *tabulator, node *document.Node, in *scope, s *sheet) {
	s.Source = Source{Kind: "map", FirstLine: node.Line, LastLine: node.LastLine()}
	s.scope = in.child("", node.Line)
	if len(t.rows) > 0 {
		r.readDown(newGrid(t.header, t.rows), 0, s)
	}
	for _, l := range s.lanes {
		if l.isPlain() && vocab.Pooling.In(node.Key) {
			l.Role = vocab.Mean
		}
	}
	r.addSheet(s)
}

// scoreIn is the score that a dimension's value holds, if it holds one.
func scoreIn(node *document.Node) vocab.Cell {
	for _, child := range node.Children {
		if node.Kind == document.Map && child.Kind == document.Scalar && vocab.ReadHeader(child.Key).CanScore() {
			if cell := vocab.ReadCell(child.Text); cell.IsScore() {
				return cell
			}
		}
	}
	return vocab.ReadCell(node.Text)
}

// holdsReview knows a value that is a whole review or round, and not one dimension's.
func (r *reader) holdsReview(node *document.Node) bool {
	known := 0
	for _, child := range node.Children {
		if child.Kind != document.Scalar && isScoresKey(child.Key) && !vocab.Score.Names(child.Key) || isScoresField(child) && !r.names.read(node.Key).Known() {
			return true
		}
		if r.names.read(child.Key).Known() && scoreIn(child).IsScore() {
			known++
		}
	}
	return known >= 2 && field(node, vocab.Scoring) == nil || known >= 1 && !r.names.read(node.Key).Known() && field(node, vocab.Scoring) == nil
}

func isScoresKey(key string) bool { return vocab.Scoring.In(key) || vocab.Dimension.Mentions(key) }

// gatherScores reads a map or list that its key announces as scores, or whose items name dimensions.
func (r *reader) gatherScores(node *document.Node, in *scope, native bool) bool {
	t := newTabulator(node.Line)
	s := &sheet{labelled: isScoresKey(node.Key), declared: native}
	switch {
	case node.Kind == document.List:
		if !r.tabulateList(node, t, s.labelled) {
			return false
		}
	case vocab.Notes.Names(node.Key) && !slices.ContainsFunc(node.Children, func(c *document.Node) bool { return scoreIn(c).IsScore() }):
		r.readCommentMap(node, in)
		return false
	case !s.labelled || slices.ContainsFunc(node.Children, r.holdsReview):
		return false
	default:
		rest, _ := r.readFields(node, in, false)
		for _, child := range rest {
			t.add(child.Key, child, nil)
		}
		if native && len(rest) == 0 {
			t.add("overall", &document.Node{Line: node.Line}, nil)
		}
	}
	r.gatherRows(t, node, in, s)
	return true
}

// tabulateList reads items such as {dimension: originality, score: 74}, or `- originality: 74`.
func (r *reader) tabulateList(list *document.Node, t *tabulator, labelled bool) bool {
	known := 0
	for _, item := range list.Children {
		name := field(item, vocab.DimensionField)
		switch {
		case item.Kind != document.Map:
			return false
		case name != nil && scoreIn(item).IsScore() || name != nil && labelled:
			t.add(name.Text, item, name)
		case len(item.Children) == 1 && labelled && !r.holdsReview(item.Children[0]):
			t.add(item.Children[0].Key, item.Children[0], nil)
		default:
			continue
		}
		if r.holdsReview(item) && len(item.Children) > 1 {
			return false
		}
		if r.names.read(t.rows[len(t.rows)-1].Cells[0]).Known() {
			known++
		}
	}
	return len(t.rows) > 0 && !vocab.Reviewing.Is(list.Key) && !vocab.Faults.In(list.Key) && (labelled || known >= 2)
}

// gatherFlat reads the dimensions and the overall that stand directly in a map, and returns its other children.
// Unknown keys count as dimensions only where the map holds little else.
func (r *reader) gatherFlat(node *document.Node, children []*document.Node, in *scope) []*document.Node {
	known, rubric, own, strangers := 0, 0, 0, 0
	for _, child := range children {
		name, cell := r.names.read(child.Key), scoreIn(child)
		switch {
		case name.Known() && cell.IsScore() && !r.holdsReview(child):
			if known++; name.Standing == vocab.Rubric {
				rubric++
			}
		case name.Standing >= vocab.Unknown && child.Kind == document.Scalar && cell.IsScore():
			own++
		case child.Kind == document.Scalar && vocab.Noting.Is(child.Key):
		case name.Standing == vocab.Unknown && !cell.IsScore() && cell.Form != vocab.Blank, child.Kind >= document.List && !cell.IsScore():
			strangers++
		}
	}
	// With none of the usual names, only the file's own name tells scores from statistics.
	ownOnly := own >= 2 && own+known == len(children) && in == r.root && vocab.Scoring.In(r.file.Path)
	isScores := known >= 2 || rubric == 1 && strangers == 0 || ownOnly
	t := newTabulator(node.Line)
	rest := slices.DeleteFunc(slices.Clone(children), func(child *document.Node) bool {
		label, take := r.flatLabel(child, isScores, strangers == 0, in == r.root)
		if take {
			t.add(label, child, nil)
		}
		return take
	})
	if len(t.rows) > 0 {
		r.gatherRows(t, node, in, &sheet{labelled: true, declared: isScores && (rubric > 0 || ownOnly) && strangers == 0 && node.Key == ""})
	}
	return rest
}

// flatLabel decides whether a key in a flat map is a dimension or the overall.
func (r *reader) flatLabel(child *document.Node, isScores, pure, top bool) (string, bool) {
	name := r.names.read(child.Key)
	e := entry{text: child.Text, cell: scoreIn(child)}
	short := child.Kind == document.Scalar && len(child.Text) <= 12
	switch {
	case child.Kind == document.Map && r.holdsReview(child):
		return "", false
	case name.Standing == vocab.Total:
		return child.Key, (e.cell.IsScore() || e.looksMistyped() && short) && (isScores || vocab.IsOverallLine(child.Key, vocab.Cell{}))
	case vocab.Score.Names(child.Key):
		single := !isScoresField(child) && (child.Kind == document.Scalar || len(child.Children) == 1 && vocab.Score.Names(child.Children[0].Key))
		return "mean (" + child.Key + ")", single && e.cell.Form == vocab.Numeric && (isScores || top)
	case !isScores:
		return "", false
	case name.Known():
		return child.Key, e.cell.IsScore() || short && (e.looksMistyped() || pure && name.Standing == vocab.Rubric)
	}
	return child.Key, name.Standing == vocab.Unknown && e.cell.IsScore() && (pure || vocab.Scoring.In(child.Key) || child.Kind == document.Map && field(child, vocab.Scoring) != nil)
}
