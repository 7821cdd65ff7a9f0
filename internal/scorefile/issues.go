package scorefile

import (
	"cmp"
	"slices"
	"strings"

	"github.com/score-trajectory/score-trajectory/internal/scorefile/document"
	"github.com/score-trajectory/score-trajectory/internal/scorefile/vocab"
	"github.com/score-trajectory/score-trajectory/internal/trajectory"
)

// issueList is one statement about P0 issues: some of them, or their number.
type issueList struct {
	// kind tells how they were stated. A report lists the same issues in several ways,
	// so lists of one kind add up, and of different kinds the longest counts.
	kind   string
	scope  *scope
	issues []trajectory.Issue
	count  int
}

const statedCount = "count"

func (r *reader) addIssues(kind string, in *scope, issues ...trajectory.Issue) {
	resolved := in.nearest(func(s *scope) bool { return s.level > 1 && vocab.HeadsResolved(s.title) }) != &nowhere
	if !in.imagined && !resolved {
		r.issues = append(r.issues, issueList{kind: kind, scope: in, issues: issues, count: len(issues)})
	}
}

func (r *reader) issue(text string, line int) trajectory.Issue {
	return trajectory.Issue{Text: text, At: r.at(line)}
}

// gatherIssues finds the P0 issues in Markdown: a count, a heading over them, a tag or a severity.
func (r *reader) gatherIssues(blocks []placed) {
	for _, block := range blocks {
		if block.Kind < document.Grid && vocab.HasClosedStatus(block.Text) {
			block.in.closed = true
		}
	}
	for i := 0; i < len(blocks); i++ {
		block := blocks[i]
		if block.Kind >= document.Grid {
			continue
		}
		rest, split := vocab.SplitP0(block.Text)
		count, counted := vocab.TalliesP0(block.Text)
		if split {
			count, counted = vocab.Count(rest)
		}
		switch {
		case counted:
			r.issues = append(r.issues, issueList{kind: statedCount, scope: block.in, count: count})
		case block.opens != nil && (split && (rest == "" || vocab.GlossesP0(rest)) || !split && vocab.HeadsP0(block.Text)):
			end := i + 1
			for end < len(blocks) && blocks[end].within(block.opens) {
				end++
			}
			r.gatherSection(block, blocks[i+1:end])
			i = end - 1
		case split && rest != "" && (block.opens != nil || block.Kind == document.Item || vocab.NamesP0(block.Text)):
			r.addTitled(block, rest)
		case block.Kind != document.Line && vocab.TaggedP0(block.Text), vocab.OpensWithTag(block.Text):
			r.addTitled(block, block.Text)
		default:
			r.readSeverity(block)
		}
	}
}

func (b placed) within(s *scope) bool {
	return b.in.nearest(func(around *scope) bool { return around == s }) == s
}

func (b placed) isClosed() bool {
	return vocab.MarkedClosed(b.Text) || b.opens != nil && b.opens.closed
}

func (r *reader) addTitled(block placed, text string) {
	if !block.isClosed() {
		r.addIssues("titled", block.in, r.issue(text, block.Line))
	}
}

// readSeverity reads "Severity: Critical", which makes an issue of the heading or item above it.
func (r *reader) readSeverity(block placed) {
	if !vocab.HasGraveSeverity(block.Text) {
		return
	}
	title := block.in.nearest(func(s *scope) bool { return s.parent == nil || !strings.HasSuffix(s.title, ":") })
	issue := r.issue(title.title, title.line)
	if title.parent == nil || vocab.Faults.Is(title.title) || block.Kind == document.Item && title.level <= document.LabelLevel && !vocab.Severity.Opens(block.Text) {
		issue = r.issue(block.Text, block.Line)
	}
	if !vocab.MarkedClosed(issue.Text) && (!title.closed || issue.At.Line != title.line) {
		r.addIssues("severity", block.in, issue)
	}
}

// gatherSection reads the issues under a P0 heading. They are its outermost parts:
// the steps under one issue are not issues.
func (r *reader) gatherSection(heading placed, blocks []placed) {
	const headings, titles, rows, items, lines = 0, 1, 2, 3, 4
	var found [lines + 1][]trajectory.Issue
	var present [lines + 1]bool
	add := func(rank int, text string, line int, closed bool) {
		if present[rank] = true; !closed && !vocab.SaysNone(text) {
			found[rank] = append(found[rank], r.issue(text, line))
		}
	}
	for _, b := range blocks {
		direct := b.in == heading.opens || b.in.parent == heading.opens && b.in.level == document.LabelLevel
		switch {
		case !direct || b.Kind > document.Grid:
		case b.Kind == document.Heading:
			add(headings, b.Text, b.Line, b.isClosed())
		case b.Kind == document.Label && !strings.HasSuffix(b.Text, ":"), b.Kind != document.Item && vocab.OpensWithID(b.Text):
			add(titles, b.Text, b.Line, b.isClosed())
		case b.Kind == document.Grid && len(b.Table.Rows) > 0:
			present[rows] = true
			g := newGrid(b.Table.Rows[0], b.Table.Rows[1:])
			for _, row := range g.rows {
				add(rows, g.issueText(row), row.Line, g.isClosed(row))
			}
		case b.Kind == document.Item:
			add(items, b.Text, b.Line, b.isClosed())
		case !present[lines]:
			add(lines, b.Text, b.Line, false)
		}
	}
	if len(blocks) == 0 && strings.HasSuffix(heading.Text, "(0)") {
		r.addIssues(statedCount, heading.in)
	} else if len(blocks) > 0 && blocks[0].Kind != document.Grid && vocab.SaysNone(blocks[0].Text) {
		if !vocab.LeavesOpen(blocks[0].Text) {
			r.addIssues(statedCount, heading.in)
		}
	} else if rank := slices.Index(present[:], true); rank >= 0 && !vocab.MarkedClosed(heading.Text) {
		r.addIssues(vocab.Bare(heading.Text), heading.opens, found[rank]...)
	}
}

// issueText is the cell that tells what an issue is.
func (g grid) issueText(row document.Row) string {
	for c, header := range g.headers {
		if header.Role == vocab.Notes && (vocab.Counting.In(header.Text) || vocab.Describing.In(header.Text)) {
			return row.Cell(c)
		}
	}
	return slices.MaxFunc(append([]string{""}, row.Cells...), func(a, b string) int { return cmp.Compare(len(a), len(b)) })
}

func (g grid) isClosed(row document.Row) bool {
	for c, header := range g.headers {
		if header.Role == vocab.Verdict && vocab.IsClosed(row.Cell(c)) || vocab.MarkedClosed(row.Cell(c)) ||
			vocab.Closed.Is(header.Text) && vocab.Yes.Opens(row.Cell(c)) {
			return true
		}
	}
	return false
}

// gatherIssueRows reads a table with a severity column: of issues, or of their numbers.
func (r *reader) gatherIssueRows(g grid, in *scope) {
	severity := g.column(vocab.Severity)
	count := slices.IndexFunc(g.headers, func(h vocab.Header) bool { return vocab.Numbering.Is(h.Text) })
	if count < 0 && len(g.headers) == 2 {
		count = 1
	}
	var issues []trajectory.Issue
	for _, row := range g.rows {
		n, counted := vocab.Count(row.Cell(count))
		switch {
		case counted && vocab.HeadsP0(row.Cell(max(severity, 0))):
			r.issues = append(r.issues, issueList{kind: statedCount, scope: in, count: n})
		case vocab.IsGrave(row.Cell(severity)) && !g.isClosed(row) && !g.isLegend():
			issues = append(issues, r.issue(g.issueText(row), row.Line))
		}
	}
	if issues != nil {
		r.addIssues("rows "+strings.Join(g.header.Cells, "|"), in, issues...)
	}
}

// isLegend knows a table that explains the severities.
func (g grid) isLegend() bool {
	return slices.ContainsFunc(g.headers, func(h vocab.Header) bool { return vocab.Defining.Is(h.Text) })
}

// issuesByRound settles what each round states. A panel's own list and its reviewers' lists
// tell of the same issues, so the longer counts.
func (r *reader) issuesByRound(t *timeline, positions []int) map[int]trajectory.P0 {
	newest := t.top
	if len(positions) > 0 {
		newest = positions[len(positions)-1]
	}
	type source struct {
		position       int
		reviewer, kind string
	}
	var order []source
	lists := map[source]*trajectory.P0{}
	for _, list := range r.issues {
		position, _ := t.positionOf(list.scope)
		if len(positions) == 0 && list.scope.nearest(func(s *scope) bool { return s.when.Tense == vocab.Previous }) == &nowhere {
			position = newest
		}
		from := source{min(position, newest), list.scope.owner().reviewer.Name, list.kind}
		if lists[from] == nil {
			lists[from], order = &trajectory.P0{Stated: true}, append(order, from)
		}
		if p0 := lists[from]; list.kind == statedCount {
			p0.Count = max(p0.Count, list.count)
		} else {
			p0.Count, p0.Issues = p0.Count+list.count, append(p0.Issues, list.issues...)
		}
	}
	var reviewers []source
	longest := map[source]trajectory.P0{}
	for _, from := range order {
		who := source{position: from.position, reviewer: from.reviewer}
		if !longest[who].Stated {
			reviewers = append(reviewers, who)
		}
		longest[who] = longer(longest[who], *lists[from])
	}
	rounds := map[int]trajectory.P0{}
	for _, who := range reviewers {
		if sum, own := rounds[who.position], longest[who]; who.reviewer != "" {
			rounds[who.position] = trajectory.P0{Stated: true, Count: sum.Count + own.Count, Issues: append(sum.Issues, own.Issues...)}
		}
	}
	for _, who := range reviewers {
		if who.reviewer == "" {
			rounds[who.position] = longer(longest[who], rounds[who.position])
		}
	}
	return rounds
}

func longer(a, b trajectory.P0) trajectory.P0 {
	if !a.Stated || b.Count > a.Count || b.Count == a.Count && len(b.Issues) > len(a.Issues) {
		return b
	}
	return a
}
