package scorefile

import (
	"slices"
	"strings"

	"github.com/score-trajectory/score-trajectory/internal/scorefile/document"
	"github.com/score-trajectory/score-trajectory/internal/scorefile/vocab"
	"github.com/score-trajectory/score-trajectory/internal/trajectory"
)

// downward reads a table with a dimension in each row, and a lane in each column.
type downward struct {
	*reader
	grid
	sheet *sheet
	// label is the column of names; the others are -1 where the table has none.
	label, code, weight, maximum, sections int
	scoring, notes                         []int
	keys                                   keys
}

func (r *reader) readDown(g grid, label int, s *sheet) {
	d := downward{reader: r, grid: g, sheet: s, label: label, code: -1, weight: -1, maximum: -1, sections: g.column(vocab.Sections)}
	if g.headers[label].Role == vocab.Sections && !slices.ContainsFunc(g.headers, func(h vocab.Header) bool { return h.Role == vocab.Score }) {
		return // the manuscript's sections, with their lengths
	}
	s.ofSections = g.headers[label].Role == vocab.Sections
	s.labelled = s.labelled || g.headers[label].Role == vocab.Dimension
	s.scale = vocab.ScaleIn(g.headers[label].Text)
	d.cutOverlong()
	d.keys = d.repeatingKeys()
	d.sortColumns()
	groups := map[[2]string][]*lane{}
	var key [2]string
	for _, row := range d.rows {
		for i, c := range []int{d.keys.reviewer, d.keys.round} {
			if cell := row.Cell(c); cell != "" {
				key[i] = cell // merged cells give a key once
			}
		}
		lanes, ok := groups[key]
		if !ok {
			lanes = d.newLanes(key)
			groups[key], s.lanes = lanes, append(s.lanes, lanes...)
		}
		d.readRow(d.realign(row), lanes)
	}
}

// repeatingKeys keeps a "Reviewer" or "Round" column only where it groups the rows.
// With each dimension once, it only says who spoke for the panel.
func (d *downward) repeatingKeys() keys {
	k := newKeys(d.grid)
	names, reviewers := map[string]bool{}, map[string]bool{}
	repeats := false
	for _, row := range d.rows {
		name := d.names.read(row.Cell(d.label))
		repeats = repeats || name.Standing > vocab.Aside && names[string(name.Key)]
		names[string(name.Key)], reviewers[row.Cell(k.reviewer)] = true, true
	}
	if k.reviewer == d.label || !repeats && len(reviewers) > 1 {
		k.reviewer = -1
	}
	return k
}

func (d *downward) sortColumns() {
	for c, header := range d.headers {
		if c == d.label || c == d.keys.reviewer || c == d.keys.round {
			continue
		}
		switch role := d.roleOf(c); {
		case role.CanScore():
			d.headers[c].Role = role
			d.scoring = append(d.scoring, c)
			continue
		case role == vocab.Notes:
			d.notes = append(d.notes, c)
			d.sheet.explain(header.Text, "comments")
			continue
		case role == vocab.Weight:
			d.weight = c
		case role == vocab.Maximum && !d.isRange(c):
			d.maximum = c
			d.sheet.explain(header.Text, "the scale")
			continue
		case role == vocab.Delta:
			d.sheet.hasDelta = true
			if d.shape(c).sentences > 0 {
				d.notes = append(d.notes, c) // "+6: a new experiment"
			}
		case d.holdsCodes(c):
			d.code = c
		}
		d.sheet.explain(header.Text, "not a score")
	}
	// "Evidence" beside "Rationale" only points into the manuscript.
	if len(d.notes) > 1 {
		if own := slices.DeleteFunc(slices.Clone(d.notes), func(c int) bool { return d.names.read(d.headers[c].Text).Known() }); len(own) > 0 {
			d.notes = own
		}
	}
}

// columnShape is what the cells beside the dimensions of one column look like.
type columnShape struct {
	scores, others, mistyped, sentences, percents, lists int
	sum                                                  trajectory.Number
	counting                                             bool
}

func (d *downward) shape(column int) columnShape {
	const sample, sentence = 400, 24
	shape := columnShape{counting: true}
	for _, row := range d.rows[:min(len(d.rows), sample)] {
		e := entry{name: d.names.read(row.Cell(d.label)), text: row.Cell(column)}
		if !e.isDimension() {
			continue
		}
		switch e.cell = vocab.ReadCell(e.text); {
		case e.cell.IsScore():
			shape.scores++
			shape.sum = shape.sum.Add(e.cell.Number)
			shape.counting = shape.counting && e.cell.Number.Equal(trajectory.Int(shape.scores))
			if e.cell.Percent {
				shape.percents++
			}
		case e.cell.Form == vocab.Other:
			shape.others++
			if vocab.IsNumberList(e.text) {
				shape.lists++
			}
			if len(e.text) > sentence {
				shape.sentences++
			} else if e.looksMistyped() {
				shape.mistyped++
			}
		}
	}
	return shape
}

// roleOf corrects what a header says by what stands under it.
func (d *downward) roleOf(column int) vocab.Role {
	header, shape := d.headers[column], d.shape(column)
	mostly := shape.scores > shape.others
	explained := header.Role == vocab.Score || header.Role == vocab.Mean || header.HasR || header.Reviewer.Name != "" || header.When.Stated()
	switch {
	case header.Role == vocab.Notes && mostly && shape.others == 0 && !vocab.Counting.In(header.Text):
		if vocab.Score.Mentions(header.Text) {
			return vocab.Score
		}
		return vocab.Unexplained
	case header.Role == vocab.ReviewerKey && mostly:
		return vocab.Unexplained
	case header.Role == vocab.Statistic && vocab.Descriptor.Is(header.Text) && shape.sentences > shape.others/3:
		return vocab.Notes
	case header.Role == vocab.Weighted && shape.sum.Cmp(trajectory.Int(100)) > 0 && d.column(vocab.Weight) < 0 && d.column(vocab.Score) < 0:
		return vocab.Mean // too large for shares of the overall: the reviewers were weighted
	case !header.CanScore():
		return header.Role
	case shape.scores == 0 && shape.lists > 0 && shape.lists == shape.others && d.column(vocab.Mean) >= 0:
		return vocab.Statistic
	case explained && d.sheet.declared, explained && (shape.scores > 0 && shape.scores >= shape.sentences || shape.others == shape.mistyped):
		return header.Role
	case shape.sentences > shape.others/2 && !mostly:
		return vocab.Notes
	case !mostly || header.Role == vocab.Verdict && shape.others > 0:
		if header.Role == vocab.Score && d.wordsOnly == 0 && d.sheet.labelled {
			d.wordsOnly = d.header.Line
		}
		return vocab.Statistic
	case shape.counting && shape.scores > 1:
		return vocab.Statistic
	case (shape.percents == shape.scores || header.Text == "%") && shape.sum.Equal(trajectory.Int(100)), shape.sum.Equal(trajectory.Int(1)):
		return vocab.Weight
	}
	return header.Role
}

// isRange tells the highest of a panel's scores from the most that could be given.
func (d *downward) isRange(column int) bool {
	if vocab.Phrase(d.headers[column].Text) != "max" {
		return false
	}
	return !slices.ContainsFunc(d.rows, func(row document.Row) bool {
		top := row.Cell(column)
		return d.names.read(row.Cell(d.label)).Known() && slices.Index(row.Cells, top) == column && !slices.Contains(row.Cells[column+1:], top)
	}) || slices.ContainsFunc(d.headers, func(h vocab.Header) bool { return vocab.Phrase(h.Text) == "min" })
}

func (d *downward) holdsCodes(column int) bool {
	name := d.names.read(d.rows[0].Cell(column))
	return name.Code != "" && name.Code == string(name.Key)
}

func (d *downward) newLanes(key [2]string) []*lane {
	lanes := make([]*lane, len(d.scoring))
	for i, c := range d.scoring {
		l := &lane{Header: d.headers[c]}
		if key == [2]string{} {
			l.entries = make([]entry, 0, min(len(d.rows), MaxDimensions))
		} else {
			keyed := d.keys.lane(key[0], key[1])
			l.Text = strings.TrimSpace(keyed.Text + " " + l.Text)
			if key[0] != "" {
				l.Reviewer, l.keyed = keyed.Reviewer, true
			}
			if key[1] != "" {
				l.When = keyed.When
			}
			if keyed.Role != vocab.Score {
				l.Role = keyed.Role
			}
		}
		lanes[i] = l
	}
	return lanes
}

// realign mends a short row for the overall that leaves out the weight.
func (d *downward) realign(row document.Row) document.Row {
	if d.weight < 0 || d.weight >= len(row.Cells) || len(row.Cells) >= len(d.headers) || len(d.scoring) < 2 ||
		d.names.read(row.Cell(d.label)).Standing != vocab.Total || !isOverall(row.Cell(d.weight)) {
		return row
	}
	return document.Row{Line: row.Line, Cells: slices.Insert(slices.Clone(row.Cells), d.weight, "")}
}

// isOverall tells an overall from the sum of the weights.
func isOverall(text string) bool {
	cell := vocab.ReadCell(text)
	return cell.Form == vocab.Numeric && !cell.Number.Equal(trajectory.Int(100)) && !cell.Number.Equal(trajectory.Int(1))
}

func (d *downward) readRow(row document.Row, lanes []*lane) {
	label := row.Cell(d.label)
	name := d.names.read(label)
	if name.Standing == vocab.Aside && !d.keepsAside(name, row, lanes) {
		return
	}
	for i, c := range d.scoring {
		if c >= len(row.Cells) {
			break
		}
		e := d.newEntry(label, row.Cell(c), row.LineOf(c))
		e.name.Standing = max(e.name.Standing, vocab.Unknown)
		if e.name.Code == "" {
			e.name.Code = d.names.read(row.Cell(d.code)).Code
		}
		if d.maximum >= 0 {
			e.scale = vocab.ScaleValue(row.Cell(d.maximum))
		}
		if d.weight >= 0 {
			e.weight = vocab.ReadCell(row.Cell(d.weight)).Number
		}
		lanes[i].entries = append(lanes[i].entries, e)
	}
	if name.Standing == vocab.Total {
		d.strayOverall(row, lanes)
	}
	d.readNotes(name, row, lanes)
}

// keepsAside reads a row that names no dimension. In a native file nearly every key is one.
func (d *downward) keepsAside(name vocab.Name, row document.Row, lanes []*lane) bool {
	label := row.Cell(d.label)
	if vocab.Recommendation.Mentions(label) && !d.sheet.declared {
		for i, c := range d.scoring {
			lanes[i].recommendation = row.Cell(c)
		}
		return false
	}
	scored := slices.ContainsFunc(d.scoring, func(c int) bool { return vocab.ReadCell(row.Cell(c)).IsScore() })
	if scored && name.Key != "" && (d.sheet.declared && !vocab.IsBookkeeping(label) || d.sheet.labelled && vocab.MayBeCriterion(label)) {
		return true
	}
	if scored {
		d.sheet.explain(label, "not a dimension")
	}
	return false
}

// strayOverall finds an overall that stands under "Weighted", or wherever a short row put it.
func (d *downward) strayOverall(row document.Row, lanes []*lane) {
	if len(lanes) == 0 || slices.ContainsFunc(d.scoring, func(c int) bool { return vocab.ReadCell(row.Cell(c)).IsScore() }) {
		return
	}
	column := d.column(vocab.Weighted)
	if !vocab.ReadCell(row.Cell(column)).IsScore() {
		column = d.label + 1
		if filled(row) != 2 || len(row.Cells) >= len(d.headers) || !isOverall(row.Cell(column)) {
			return
		}
	}
	e := d.newEntry(row.Cell(d.label), row.Cell(column), row.Line)
	e.ofPanel = true
	for _, l := range lanes {
		l.entries = append(l.entries, e)
	}
}

func (d *downward) readNotes(name vocab.Name, row document.Row, lanes []*lane) {
	var sections []string
	if d.sections != d.label && row.Cell(d.sections) != "" {
		sections = strings.Split(row.Cell(d.sections), listBreak)
	}
	note := remark{name: name, scope: d.sheet.scope, lanes: lanes, sections: sections, line: row.Line}
	for _, c := range d.notes {
		if text := row.Cell(c); !vocab.IsChange(text) && !vocab.IsPlaceholder(text) {
			note.text, note.line, note.reviewer = []string{text}, row.LineOf(c), d.headers[c].Reviewer
			d.addRemark(note)
		}
	}
	if note.text == nil && sections != nil {
		d.addRemark(note)
	}
}
