package scorefile

import (
	"slices"
	"strings"

	"github.com/score-trajectory/score-trajectory/internal/scorefile/document"
	"github.com/score-trajectory/score-trajectory/internal/scorefile/vocab"
)

// grid is a table with its header found.
type grid struct {
	header  document.Row
	headers []vocab.Header
	rows    []document.Row
}

// maxColumns bounds the work on one row: room for every dimension, or as many reviewers or rounds.
const maxColumns = 2*MaxDimensions + 20

// gatherTable adds a table as a sheet, if it can hold scores.
func (r *reader) gatherTable(table document.Table, in *scope, kind string) bool {
	r.spellOutInitials(table)
	g, titles := r.findHeader(table.Rows)
	if len(g.rows) == 0 {
		return false
	}
	s := &sheet{scope: in.child("", g.header.Line), Source: Source{Kind: kind, FirstLine: g.header.Line, LastLine: g.rows[len(g.rows)-1].Line}}
	for _, title := range titles {
		if scale := vocab.ScaleStated(strings.Join(title.Cells, " ")); scale.Sign() > 0 {
			s.scope.scale, s.scope.scaleLine = scale, title.Line
		}
	}
	return r.gatherGrid(g, s)
}

func (r *reader) gatherGrid(g grid, s *sheet) bool {
	names, down := r.nameColumn(g)
	switch across := r.knownAcross(g); {
	case across > down && across >= 2, g.isKeyed() && (down == 0 || g.describesReviewers(names)):
		r.readAcross(g, s)
	case names >= 0:
		r.readDown(g, names, s)
	}
	if len(g.header.Cells) > maxColumns && len(s.lanes) > 0 {
		s.lanes[0].err = r.refuse(g.header.Line, "the table has more columns than the limit of 420, for at most 200 dimensions", "split it")
	}
	if i := slices.IndexFunc(g.rows, g.overflows); i >= 0 {
		for _, l := range s.lanes {
			l.err = r.refuse(g.rows[i].Line, "the row has more cells than the header", "write decimals with a point, or put quotes around a cell that has a comma")
		}
	}
	r.addSheet(s)
	return s.hasDimensions()
}

// overflows knows a row whose numbers a decimal comma has pushed to the right. Commas in a closing comment do no harm.
func (g grid) overflows(row document.Row) bool {
	last := len(g.header.Cells) - 1
	isNumber := func(column int) bool {
		return row.Cell(column) != "" && strings.Trim(row.Cell(column), "0123456789") == ""
	}
	return last < len(g.headers) && last >= 0 && len(row.Cells) > last+1 && (isNumber(last+1) || g.headers[last].Role == vocab.Notes && isNumber(last))
}

// spellOutInitials knows the p, w and b of a panel's matrix, in rows such as "D1 rigor".
func (r *reader) spellOutInitials(table document.Table) {
	for _, row := range table.Rows {
		for c, cell := range row.Cells {
			if word := vocab.JudgementOfInitial(cell); word != "" && r.names.read(row.Cells[0]).Code != "" {
				row.Cells[c] = word
			}
		}
	}
}

// findHeader skips the titles above a header, and supplies one where the first row has a score already.
func (r *reader) findHeader(rows []document.Row) (g grid, titles []document.Row) {
	const mostTitles = 12
	top := rows[:min(len(rows), mostTitles)]
	at := slices.IndexFunc(top, func(row document.Row) bool { return r.isHeader(row) || r.isScoreRow(row) })
	switch {
	case len(rows) == 0:
		return g, nil
	case at < 0:
		at = max(slices.IndexFunc(top, func(row document.Row) bool { return filled(row) >= 2 }), 0)
	case r.isScoreRow(rows[at]):
		if at = slices.IndexFunc(top, hasScoreCell); at == 0 || filled(rows[at-1]) < 2 && rows[at-1].Cell(0) != "" {
			return newGrid(document.Row{Line: rows[at].Line, Cells: make([]string, len(rows[at].Cells))}, rows[at:]), rows[:at]
		}
		at--
	}
	return newGrid(rows[at], rows[at+1:]), rows[:at]
}

func newGrid(header document.Row, rows []document.Row) grid {
	g := grid{header: header, rows: rows}
	for _, text := range header.Cells[:min(len(header.Cells), maxColumns)] {
		g.headers = append(g.headers, vocab.ReadHeader(text))
	}
	if slices.ContainsFunc(g.headers, func(h vocab.Header) bool { return h.Role == vocab.Notes && vocab.Describing.Is(h.Text) }) && g.column(vocab.Dimension) >= 0 {
		for c, h := range g.headers {
			if h.Role == vocab.Unexplained && vocab.IssueField.Is(h.Text) {
				g.headers[c].Role = vocab.Statistic // an issue's impact
			}
		}
	}
	return g
}

// plainGrid takes the first row for the header.
func plainGrid(table document.Table) (grid, bool) {
	if len(table.Rows) == 0 {
		return grid{}, false
	}
	return newGrid(table.Rows[0], table.Rows[1:]), true
}

func filled(row document.Row) int {
	n := 0
	for _, cell := range row.Cells {
		if cell != "" {
			n++
		}
	}
	return n
}

func hasScoreCell(row document.Row) bool {
	return slices.ContainsFunc(row.Cells, func(c string) bool { return vocab.ReadCell(c).IsScore() })
}

func (r *reader) isHeader(row document.Row) bool {
	known := 0
	for _, cell := range row.Cells[:min(len(row.Cells), maxColumns)] {
		if vocab.Dimension.Names(cell) || vocab.Score.Names(cell) {
			known += 2
		} else if r.names.read(cell).Known() {
			known++
		}
	}
	return known >= 2 && filled(row) >= 2 && !r.isScoreRow(row)
}

func (r *reader) isScoreRow(row document.Row) bool {
	cells := row.Cells[:min(len(row.Cells), maxColumns)]
	first := slices.IndexFunc(cells, func(c string) bool { return r.names.read(c).Standing >= vocab.Familiar })
	return first >= 0 && first <= 2 && hasScoreCell(document.Row{Cells: cells[first+1:]})
}

// nameColumn finds the column that names dimensions, and how many known ones it has; -1 if there is none.
func (r *reader) nameColumn(g grid) (column, known int) {
	const sample = 400
	column, best := -1, 0
	for c, header := range g.headers {
		n, weight := 0, 0
		seen := map[string]bool{}
		for _, row := range g.rows[:min(len(g.rows), sample)] {
			name := r.names.read(row.Cell(c))
			if name.Standing >= vocab.Familiar && !seen[string(name.Key)] {
				seen[string(name.Key)] = true
				n++
				weight += nameWeight(name)
			}
		}
		switch header.Role {
		case vocab.Dimension:
			weight = 2*weight + 1
		case vocab.Notes, vocab.ReviewerKey:
			weight /= 4
		}
		if weight > best {
			column, known, best = c, n, weight
		}
	}
	return column, known
}

// nameWeight prefers a column of names to one of bare codes, or of remarks that mention a term.
func nameWeight(name vocab.Name) int {
	switch {
	case name.Standing >= vocab.Rubric:
		return 6
	case string(name.Key) == name.Code:
		return 1
	}
	return 2
}

// knownAcross counts the headers that are dimensions and have a score under them.
func (r *reader) knownAcross(g grid) int {
	n := 0
	for c, header := range g.headers {
		if r.names.read(header.Text).Known() && g.hasScores(c) {
			n++
		}
	}
	return n
}

func (g grid) hasScores(column int) bool {
	return slices.ContainsFunc(g.rows, func(row document.Row) bool { return vocab.ReadCell(row.Cell(column)).IsScore() })
}

func (g grid) column(role vocab.Role) int {
	return slices.IndexFunc(g.headers, func(h vocab.Header) bool { return h.Role == role })
}

// isKeyed reports whether each row is a reviewer's or a round's.
func (g grid) isKeyed() bool {
	return g.column(vocab.Dimension) < 0 && (g.column(vocab.ReviewerKey) >= 0 || g.column(vocab.RoundKey) >= 0)
}

// describesReviewers knows a column of specialties, such as "Methodology", after one that names each reviewer once.
func (g grid) describesReviewers(column int) bool {
	reviewer := g.column(vocab.ReviewerKey)
	seen := map[string]bool{"": true}
	for _, row := range g.rows {
		if seen[row.Cell(reviewer)] && vocab.ReadRowHeader(row.Cell(column)).Role != vocab.Mean {
			return false
		}
		seen[row.Cell(reviewer)] = true
	}
	return reviewer >= 0 && reviewer <= column
}

// keys turns the cells of a "Reviewer" and a "Round" column into the header of a lane.
type keys struct {
	reviewer, round int
	// order numbers the rounds that have only a name, as they come.
	order map[string]int
}

func newKeys(g grid) keys {
	k := keys{reviewer: -1, round: g.column(vocab.RoundKey), order: map[string]int{}}
	for c, header := range g.headers {
		// "Reviewer" outranks "Role".
		if header.Role == vocab.ReviewerKey && (k.reviewer < 0 || strings.HasPrefix(vocab.Phrase(header.Text), "reviewer")) {
			k.reviewer = c
		}
	}
	return k
}

func (k keys) lane(reviewer, round string) *lane {
	l := &lane{Header: vocab.Header{Text: strings.TrimSpace(reviewer + " " + round), Role: vocab.Score}}
	if reviewer != "" {
		l.Role, l.Reviewer = vocab.ReadReviewerKey(reviewer)
		l.keyed = true
		if when := vocab.ReadWhen(reviewer); when.Family == vocab.Rounds || l.Role == vocab.Mean {
			l.When = when
		}
		if l.Role == vocab.Mean {
			l.R, l.HasR = vocab.RNumber(reviewer)
		}
	}
	if round == "" {
		return l
	}
	if l.When = vocab.ReadRoundKey(round); !l.When.Stated() {
		if role := vocab.ReadHeader(round).Role; !role.CanScore() || role == vocab.Mean {
			l.Role = max(role, vocab.Delta) // a mean over rounds is no score either
			return l
		}
		if k.order[round] == 0 {
			k.order[round] = len(k.order) + 1
		}
		l.When = vocab.When{Family: vocab.Stages, Number: k.order[round]}
	}
	return l
}
