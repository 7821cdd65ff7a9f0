package scorefile

import (
	"slices"
	"strings"

	"github.com/score-trajectory/score-trajectory/internal/scorefile/document"
	"github.com/score-trajectory/score-trajectory/internal/scorefile/vocab"
	"github.com/score-trajectory/score-trajectory/internal/trajectory"
)

// prose gathers the scores and comments in lists, headings and lines.
type prose struct {
	*reader
	// open is the list being collected in each scope.
	open  map[*scope]*list
	lists []*list
	// topics are the comments that the text under a dimension's heading goes into.
	topics map[*scope]*remark
	// wrapping is the comment that the next line of its paragraph continues.
	wrapping    *remark
	wrappingRun int
	// sumRun is the paragraph that names the overall and has yet to give it.
	sumRun int
}

// list is the entries that stand side by side in one scope.
type list struct {
	scope   *scope
	entries []entry
	// runs is the paragraph or list of each entry; 0 for one that has a heading.
	runs []int
	seen map[trajectory.Key]bool
}

func newProse(r *reader) *prose {
	return &prose{reader: r, open: map[*scope]*list{}, topics: map[*scope]*remark{}}
}

// home is the scope whose list an entry joins. Dimensions with a heading each are one list.
func home(in *scope) *scope {
	return in.nearest(func(s *scope) bool { return s.parent == nil || !s.topic || s.reviewer.Name != "" })
}

func (p *prose) add(block, before placed) {
	if block.in.imagined {
		return
	}
	if block.opens != nil {
		block.opens.topic = block.opens.name.Known()
	}
	p.readField(block, before)
	if lead, entries := p.enumeration(block.Text, block.Line); entries != nil {
		p.addEnumeration(block, lead, entries)
		return
	}
	p.sight(block.Text, block.Line)
	e, ok := p.statement(block.Text, block.Line)
	if !ok && before.opens == block.in && block.opens == nil || !ok && block.Kind == document.Label && before.opens == block.in {
		e = p.newEntry("Score", block.Text, block.Line) // a heading, and its score on the next line
		ok = e.cell.IsScore() && (block.in.name.Standing >= vocab.Familiar || vocab.Scoring.Is(block.in.title)) && block.Kind != document.Item
	}
	switch {
	case ok && e.name.Standing == vocab.Aside && e.cell.IsScore() && vocab.Score.Names(e.label), ok && e.cell.IsScore() && vocab.Rating.Is(e.label) && block.in.name.Known():
		p.addBareScore(block, e)
	case ok && e.name.Standing > vocab.Aside && (e.cell.IsScore() || e.name.Known() && !isIssueField(e, block.in)):
		p.addNamed(block, e)
	default:
		p.addText(block)
	}
	if !ok || !e.isTotal() || !e.cell.IsScore() {
		p.addMentionedOverall(block, ok && e.isTotal())
	}
}

// addMentionedOverall reads an overall in a sentence, or at the end of a sum that runs over several lines.
func (p *prose) addMentionedOverall(block placed, opensSum bool) {
	if opensSum {
		p.sumRun = block.Run
	}
	text := vocab.MentionedOverall(block.Text, block.in.nearest(func(s *scope) bool { return s.when.Counted() }).when)
	if text == "" && (block.in.name.Standing == vocab.Total || block.Run == p.sumRun && block.Run != 0) {
		text = vocab.EndOfSum(block.Text)
	}
	if text != "" && !block.in.topic {
		e := p.newEntry("Overall", text, block.Line)
		e.name.Rank, e.faint = vocab.BareRank, true
		p.lists = append(p.lists, &list{scope: home(block.in), entries: []entry{e}, runs: []int{0}})
	}
}

// isIssueField knows "Impact: high" and "Evidence: Table 2" under an issue, which are about no dimension.
func isIssueField(e entry, in *scope) bool {
	return vocab.IssueField.Is(e.label) && !in.announces(vocab.Scoring)
}

// addRows reads a table of fields and values, such as "Overall score | 7/10", as lines.
func (p *prose) addRows(block placed) {
	for _, row := range block.Table.Rows {
		if filled(row) != 2 || len(row.Cells) != 2 {
			continue
		}
		line := placed{Block: document.Block{Line: row.Line, Text: row.Cells[0] + ": " + row.Cells[1]}, in: block.in}
		p.readField(line, placed{})
	}
}

func (p *prose) addEnumeration(block placed, lead string, entries []entry) {
	in := home(block.in)
	if lead != "" {
		in = in.child(lead, block.Line)
		in.level = document.BodyLevel
		p.describe(in)
		if when := vocab.ReadWhen(lead); !in.when.Stated() && (when.Counted() || when.Tense == vocab.Previous) || vocab.Forecast.Mentions(lead) || vocab.Delta.Mentions(lead) {
			return // a sentence about other scores
		}
		if n, ok := vocab.RNumber(lead); ok && in.reviewer.Name == "" && p.hint.Columns != ColumnsRounds && block.in.announces(vocab.Reviewing) {
			in.reviewer = vocab.NumberedReviewer(n)
		}
	}
	for _, e := range entries {
		p.push(in, e, block.Run)
	}
}

// addBareScore reads "Score: 7/10", which belongs to the heading above it.
func (p *prose) addBareScore(block placed, e entry) {
	in := block.in.nearest(func(s *scope) bool {
		return s.parent == nil || s.level != document.LabelLevel || s.name.Standing > vocab.Aside
	})
	general := in.parent == nil || in == p.title || in.reviewer.Name != "" || in.when.Stated() || vocab.IsGeneral(in.title)
	switch {
	case in.name.Known(), in.name.Standing == vocab.Unknown && !general:
		e.name, e.label, in.topic = in.name, in.title, true
		p.push(home(in), e, 0)
		p.comment(in, e.name, e.cell.Remark, block)
	case in.name.Standing == vocab.Total, general && !vocab.Statistic.Mentions(in.title):
		e.name = p.names.read("overall")
		if in.name.Standing != vocab.Total {
			e.name.Rank = vocab.BareRank
		}
		e.label = "Overall " + e.label
		p.push(home(block.in), e, block.Run)
	}
}

func (p *prose) addNamed(block placed, e entry) {
	run := block.Run
	if block.Kind == document.Heading || block.Kind == document.Label {
		run = 0
	}
	inTopic := block.in.topic && block.in.level != document.LabelLevel
	if inTopic && e.name.Standing < vocab.Rubric && e.name.Code == "" {
		p.addText(block) // a part of the dimension above
		return
	}
	if e.isTotal() && !vocab.IsOverallLine(e.label, e.cell) {
		return
	}
	p.push(home(block.in), e, run)
	p.wrapping = nil
	if block.opens != nil && !e.isTotal() {
		block.opens.name, block.opens.topic = e.name, true
	}
	text := e.cell.Remark
	if vocab.IsChange(text) {
		text = ""
	}
	if e.cell.Form == vocab.Other {
		text = e.text
	}
	if block.opens != nil && !e.isTotal() {
		p.comment(block.opens, e.name, text, block)
	} else if !e.isTotal() && (!e.faint || block.Kind == document.Item) {
		p.wrapping, p.wrappingRun = p.addRemark(remark{name: e.name, text: []string{text}, scope: block.in, line: block.Line}), block.Run
	}
}

// addText adds a line to the comment that it belongs to, if any.
func (p *prose) addText(block placed) {
	topic := block.in.nearest(func(s *scope) bool { return s.topic })
	switch {
	case p.continues(block):
		p.wrapping.text = append(p.wrapping.text, block.Text)
		return
	case topic != &nowhere && block.Kind != document.Heading && !block.in.announces(vocab.Praising) && (block.opens == nil || !vocab.Praising.In(block.Text)):
		p.comment(topic, topic.name, vocab.WithoutNoteLabel(block.Text), block)
	}
	p.wrapping = nil
}

// continues reports whether a line goes on with the comment before it. After a bare score, a field does not.
func (p *prose) continues(block placed) bool {
	return p.wrapping != nil && block.Kind == document.Line && block.Run == p.wrappingRun &&
		(p.wrapping.text[len(p.wrapping.text)-1] != "" || len(vocab.Separators(block.Text)) == 0)
}

func (p *prose) comment(topic *scope, name vocab.Name, text string, block placed) {
	switch note := p.topics[topic]; {
	case text == "":
	case note == nil:
		p.topics[topic] = p.addRemark(remark{name: name, text: []string{text}, scope: topic, line: block.Line})
	default:
		note.text = append(note.text, text)
	}
}

// push adds an entry to the scope's list. A dimension that comes again in another paragraph starts a new list.
func (p *prose) push(in *scope, e entry, run int) {
	isGoal := e.cell.Earlier != nil && in.announces(vocab.Planning) // "Originality (82 → 90): add …"
	if isGoal || !e.cell.IsScore() && !e.looksMistyped() {
		return
	}
	l := p.open[in]
	if l != nil && l.seen[e.name.Key] && e.cell.IsScore() && (run == 0 || run != l.runs[len(l.runs)-1] || e.isTotal()) {
		l = nil
	}
	if l == nil {
		l = &list{scope: in, seen: map[trajectory.Key]bool{}}
		p.open[in], p.lists = l, append(p.lists, l)
	}
	l.entries, l.runs = append(l.entries, e), append(l.runs, run)
	l.seen[e.name.Key] = l.seen[e.name.Key] || e.cell.IsScore()
	if e.name.Known() && e.cell.IsScore() {
		in.markScored()
	}
}

func (p *prose) finish() {
	for _, l := range p.lists {
		entries := l.credible()
		if len(entries) == 0 || areWeights(entries) {
			continue
		}
		first, last := entries[0].line, entries[len(entries)-1].line
		kind := "list"
		if len(entries) == 1 {
			kind = "line"
		}
		p.addSheet(&sheet{
			Source: Source{Kind: kind, FirstLine: first, LastLine: last}, scope: l.scope.child("", first), prose: true,
			lanes: []*lane{{Header: vocab.Header{Role: vocab.Score}, entries: entries}},
		})
	}
}

// looksMeasured knows "References: 36" and "Citation validity: 97%", which tell of the manuscript.
func (e entry) looksMeasured() bool {
	return e.name.Standing == vocab.Familiar && (e.cell.Percent || !e.cell.HasScale() && vocab.Countable.Is(e.label))
}

// areWeights knows percentages that add up to the whole.
func areWeights(entries []entry) bool {
	shares := slices.DeleteFunc(slices.Clone(entries), func(e entry) bool { return !e.isDimension() })
	return len(shares) > 2 && !slices.ContainsFunc(shares, func(e entry) bool { return !e.cell.Percent }) &&
		(&lane{entries: shares}).sum().Equal(trajectory.Int(100))
}

// credible keeps the entries that are scores, and not just numbers after a colon.
func (l *list) credible() []entry {
	known, scaled := map[int]int{}, map[int]int{}
	total, counted := 0, map[trajectory.Key]bool{}
	scoring := l.scope.announces(vocab.Scoring)
	for i, e := range l.entries {
		if e.name.Known() && e.cell.IsScore() && (!e.faint || !counted[e.name.Key]) && (scoring || !e.looksMeasured()) {
			known[l.runs[i]]++
			total++
			counted[e.name.Key] = true
		}
		if e.isDimension() && e.cell.HasScale() && !e.cell.Percent {
			scaled[l.runs[i]]++
		}
	}
	counting := !scoring && l.scope.announces(vocab.Counting)
	var kept []entry
	for i, e := range l.entries {
		run := l.runs[i]
		var keep bool
		switch {
		case !e.cell.IsScore():
			keep = run != 0 && known[run] >= 2 && e.name.Known() && !l.seen[e.name.Key]
		case e.isTotal():
			keep = true
		case counting && !e.cell.HasScale():
		case e.faint:
			keep = run != 0 && (known[run] >= 3 || scoring && known[run] >= 2)
		case e.cell.Form == vocab.Judged:
			keep = e.name.Code != "" || e.name.Known() && (total >= 3 || strings.Contains(e.text, "MEET") || scoring && total >= 2)
		case e.name.Known():
			keep = total >= 2 || e.name.Standing == vocab.Rubric && (e.cell.HasScale() && !e.cell.Percent || scoring)
		default:
			keep = known[run] >= 2 && (e.cell.HasScale() || scaled[run] == 0) || scaled[run] >= 3 && e.cell.HasScale() && (scoring || total > 0)
		}
		if keep {
			kept = append(kept, e)
		}
	}
	return slices.Clip(kept)
}
