package scorefile

import (
	"slices"

	"github.com/score-trajectory/score-trajectory/internal/scorefile/document"
	"github.com/score-trajectory/score-trajectory/internal/scorefile/vocab"
)

// readAcross reads a table with the dimensions in its header, and a lane in each row.
func (r *reader) readAcross(g grid, s *sheet) {
	k := newKeys(g)
	if k.reviewer < 0 {
		k.reviewer = slices.IndexFunc(g.header.Cells, vocab.Signing.Is)
	}
	columns := r.dimensionColumns(g, k)
	if len(columns) == 0 {
		return
	}
	label := -1
	if k.reviewer < 0 {
		label = labelColumn(g, k, columns)
	}
	for c, header := range g.headers {
		if !slices.Contains(columns, c) && c != label && c != k.reviewer && c != k.round {
			s.explain(header.Text, "not a score")
		}
	}
	recommendation, round := g.column(vocab.Recommendation), ""
	for _, row := range g.rows {
		if cell := row.Cell(k.round); cell != "" {
			round = cell // merged cells name a round once
		}
		l := k.lane(row.Cell(k.reviewer), round)
		if text := row.Cell(label); text != "" && k.round < 0 {
			l.Header = vocab.ReadRowHeader(text)
		}
		l.recommendation = row.Cell(recommendation)
		for _, c := range columns {
			if c < len(row.Cells) {
				l.entries = append(l.entries, r.acrossEntry(g.headers[c], row, c))
			}
		}
		s.lanes = append(s.lanes, l)
	}
}

func (r *reader) acrossEntry(header vocab.Header, row document.Row, column int) entry {
	e := r.newEntry(header.Text, row.Cell(column), row.LineOf(column))
	if isBareScore(header) {
		e.name = r.names.read("overall")
	}
	return e
}

// isBareScore knows a "Score" beside dimensions or reviewers, which is their overall.
func isBareScore(header vocab.Header) bool {
	return header.Role == vocab.Score && vocab.Scoring.Is(header.Text)
}

func (r *reader) dimensionColumns(g grid, k keys) []int {
	var columns []int
	for c, header := range g.headers {
		name := r.names.read(header.Text)
		switch {
		case c == k.reviewer || c == k.round:
		case name.Standing >= vocab.Rubric, name.Standing == vocab.Familiar && header.Role != vocab.Notes, isBareScore(header):
			if g.hasScores(c) || name.Standing == vocab.Rubric && g.allMistyped(c) {
				columns = append(columns, c)
			}
		case name.Standing > vocab.Aside && header.CanScore() && header.Role != vocab.Verdict && g.mostlyScores(c),
			name.Standing > vocab.Aside && header.IsQualifiedRemark() && g.mostlyScores(c):
			columns = append(columns, c)
		}
	}
	return columns
}

// allMistyped knows a column of numbers in a form that is no score, which must not go unnoticed.
func (g grid) allMistyped(column int) bool {
	return !slices.ContainsFunc(g.rows, func(row document.Row) bool {
		return !entry{text: row.Cell(column), cell: vocab.ReadCell(row.Cell(column))}.looksMistyped()
	})
}

func (g grid) mostlyScores(column int) bool {
	balance := 0
	for _, row := range g.rows {
		if cell := vocab.ReadCell(row.Cell(column)); cell.IsScore() {
			balance++
		} else if cell.Form == vocab.Other {
			balance--
		}
	}
	return balance > 0
}

// labelColumn finds what tells the rows apart where no header says "Reviewer" or "Round".
func labelColumn(g grid, k keys, dimensions []int) int {
	for c, header := range g.headers {
		if c != k.round && !slices.Contains(dimensions, c) && (header.CanScore() || header.Role == vocab.Dimension || c == 0) && !g.mostlyScores(c) {
			return c
		}
	}
	return -1
}
