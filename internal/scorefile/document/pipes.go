package document

import (
	"slices"
	"strings"
)

// pipeTable reads a table at the start of the lines, and returns how many it took.
func (m *markdown) pipeTable(lines []rawLine, level int) int {
	first := strings.TrimSpace(lines[0].text)
	if !strings.Contains(first, "|") {
		return 0
	}
	ruled := len(lines) > 1 && isRule(lines[1].text)
	if !ruled && !strings.HasPrefix(first, "|") {
		return 0
	}
	// A blank line inside a table does not end it for its writer.
	last := len(m.blocks) - 1
	if ruled || last < 0 || m.blocks[last].Kind != Grid || !m.blocks[last].Table.continuedBy(first) {
		m.add(Block{Kind: Grid, Level: level, Line: lines[0].number})
		last++
	}
	table := &m.blocks[last].Table
	for n, line := range lines {
		switch {
		case isRule(line.text):
		case !strings.Contains(line.text, "|"):
			return n
		default:
			table.addRow(line)
		}
	}
	return len(lines)
}

// tabTable reads rows of three or more cells that were pasted from a spreadsheet, and returns how many.
func (m *markdown) tabTable(lines []rawLine, level int) int {
	var table Table
	for _, line := range lines {
		cells := strings.Split(strings.TrimSpace(line.text), "\t")
		if len(cells) < 2 || len(table.Rows) == 0 && (len(cells) < 3 || slices.Contains(cells[:3], "")) {
			break
		}
		for i, cell := range cells {
			cells[i] = Plain(cell)
		}
		table.Rows = append(table.Rows, Row{Line: line.number, Cells: cells})
	}
	if len(table.Rows) < 2 {
		return 0
	}
	m.add(Block{Kind: Grid, Level: level, Line: lines[0].number, Table: table})
	return len(table.Rows)
}

func (t *Table) continuedBy(line string) bool {
	return len(t.Rows) == 0 || len(t.Rows[0].Cells) >= len(splitRow(line, true))
}

// isRule knows the row of dashes under a header, and the rules of a grid table.
func isRule(line string) bool {
	return strings.Trim(line, "|+-=: \t") == "" && strings.ContainsAny(line, "-=") && strings.ContainsAny(line, "|+")
}

func (t *Table) addRow(line rawLine) {
	cells := splitRow(line.text, len(t.Rows) == 0)
	if len(t.Rows) > 0 {
		cells = fit(cells, line.text, len(t.Rows[0].Cells))
	}
	for i, cell := range cells {
		cells[i] = Plain(cell)
	}
	if len(t.Rows) == 0 || slices.ContainsFunc(cells, func(c string) bool { return c != "" }) {
		t.Rows = append(t.Rows, Row{Line: line.number, Cells: cells})
	}
}

// fit mends a row that unescaped pipes have made too wide.
func fit(cells []string, line string, width int) []string {
	if len(cells) <= width {
		return cells
	}
	if careful := splitRow(line, true); len(careful) >= width {
		cells = careful
	}
	for len(cells) > width && strings.TrimSpace(cells[len(cells)-1]) == "" {
		cells = cells[:len(cells)-1]
	}
	return append(cells[:width-1], strings.Join(cells[width-1:], "|"))
}

// splitRow cuts a row at its pipes; with spans set, not at those inside code or maths.
func splitRow(line string, spans bool) []string {
	line = strings.TrimPrefix(strings.TrimSpace(line), "|")
	var cells []string
	start := 0
	for i := 0; i < len(line); i++ {
		switch c := line[i]; {
		case c == '\\':
			i++
		case spans && (c == '`' || c == '$'):
			if n := strings.IndexByte(line[i+1:], c); n > 0 && line[i+1] != ' ' && line[i+n] != ' ' {
				i += n + 1
			}
		case c == '|':
			cells, start = append(cells, line[start:i]), i+1
		}
	}
	if start < len(line) || len(cells) == 0 {
		cells = append(cells, line[start:])
	}
	return cells
}
