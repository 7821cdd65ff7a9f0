package render

import (
	"fmt"
	"io"
	"strings"

	"github.com/score-trajectory/score-trajectory/internal/report"
	"github.com/score-trajectory/score-trajectory/internal/trajectory"
)

// Text writes a report for a terminal. Its first line is the verdict.
func Text(w io.Writer, r report.Report, style Style) error {
	t, venue := terminal{Style: style}, report.InRepository
	if style.NoRepository {
		venue = report.OnFiles
	}
	v := r.Verdict()
	t.heading(v.Lead+": "+v.Detail, v.Tone)
	if v.Command != "" {
		t.say("", "To restore it, run this and commit:", report.Neutral)
		t.command("  ", v.Command)
	}
	for _, reason := range r.Undecided {
		t.say("", reason, report.Caution)
	}
	if len(r.Papers) > 1 {
		t.table(report.PapersTable(r))
	}
	for _, p := range r.Papers {
		t.paper(p)
	}
	t.list("Repaired files", each(r.Repairs, report.RepairText))
	t.options(r, venue)
	t.decisions(r, venue)
	t.list("Notices", each(r.Notices, report.NoticeText))
	t.blank()
	if compared := r.Compared(venue); compared != "" {
		// The verdict again, because by now the first line has scrolled away.
		t.say("", v.Lead+". "+compared, v.Tone)
	}
	return t.flush(w)
}

func each[T, U any](items []T, convert func(T) U) []U {
	converted := make([]U, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

func (t *terminal) paper(p report.Paper) {
	if len(p.Rows) > 0 {
		t.heading(report.Titled("Score Trajectory", p.Name), report.Neutral)
		t.table(report.ScoreTable(p.Comparison))
		for _, line := range report.ClosingLines(p.Comparison) {
			t.say("", line, report.Neutral)
		}
		t.panel(p)
		t.checklist(p)
		t.checkpoint(p)
		t.list(report.Titled("Worth a look", p.Name), report.Cautions(p.Comparison))
		t.list(report.Titled("Open P0 issues", p.Name), openIssues(p.Current.P0))
	}
	t.list(report.Titled("New files without scores (`score-trajectory read FILE` says why)", p.Name), p.Unscored)
	notes := each(p.Notices, report.NoticeText)
	if p.HistoryCut {
		notes = append(notes, report.HistoryCut)
	}
	t.list(report.Titled("Notices", p.Name), notes)
}

func (t *terminal) panel(p report.Paper) {
	if table := report.PanelTable(p.Comparison); len(table.Rows) > 0 {
		t.heading("By reviewer", report.Neutral)
		t.wideTable(table)
	}
	t.list("Recommendations", report.Recommendations(p.Current))
}

func openIssues(p0 trajectory.P0) []string {
	issues := each(p0.Issues, func(issue trajectory.Issue) string { return withPlace(report.Clip(issue.Text, 400), issue.At) })
	if unlisted := report.Unlisted(p0); unlisted != "" {
		issues = append(issues, unlisted)
	}
	return issues
}

func withPlace(text string, at trajectory.Position) string {
	if at.File == "" {
		return text
	}
	return text + " (" + at.String() + ")"
}

func (t *terminal) checklist(p report.Paper) {
	tasks := p.Checklist()
	if len(tasks) == 0 {
		return
	}
	t.heading(report.Titled("Targeted fix", p.Name), report.Neutral)
	t.say("  ", p.ChecklistIntro(), report.Neutral)
	for _, task := range tasks {
		box, tone := "  [ ] ", report.Bad
		if task.Done {
			box, tone = "  [x] ", report.Good
		}
		t.say(box, report.Name(task.Row.Name)+": "+task.Text, tone)
		if !task.Done && p.Chose(trajectory.TargetedFix) {
			t.evidence("      ", p, task.Row)
		}
	}
}

func (t *terminal) checkpoint(p report.Paper) {
	if rows := p.Checkpoint(); len(rows) > 0 && !p.Chose(trajectory.TargetedFix) {
		t.heading(report.Titled("Checkpoint", p.Name), report.Neutral)
		for _, row := range rows {
			t.say("  ", report.Sentence(row)+".", report.Bad)
			t.say("    ", report.Numbers(p.Comparison, row), report.Neutral)
			t.evidence("    ", p, row)
		}
	}
	const mostChanges = 30
	changes := each(p.Changes[:min(len(p.Changes), mostChanges)], func(c report.SectionChange) string {
		return withPlace(report.Name(c.Title), c.At) + ": " + p.Describe(c)
	})
	if more := len(p.Changes) - len(changes); more > 0 {
		changes = append(changes, fmt.Sprintf("and %d more, which `--format json` lists", more))
	}
	t.list(p.ChangesTitle(), changes)
}

// evidence is what the reviewers wrote about a row, and the sections that they point to.
func (t *terminal) evidence(indent string, p report.Paper, row trajectory.Row) {
	quoted := false
	for _, c := range row.Comments {
		if words := report.Clip(c.Text, report.TextLength); words != "" {
			t.say(indent, withPlace(report.Reviewer(c.Reviewer), c.At)+":", report.Neutral)
			t.say(indent+"> ", words, report.Neutral)
			quoted = true
		}
	}
	if !quoted {
		text := report.NoComment
		if places := each(report.Reports(p.Comparison, row), trajectory.Position.String); len(places) > 0 {
			text += " See " + report.List(places, len(places)) + "."
		}
		t.say(indent, text, report.Neutral)
	}
	if sections := p.Sections(row); sections != "" {
		t.say(indent, "Sections named: "+sections+".", report.Neutral)
	}
}

func (t *terminal) options(r report.Report, venue report.Venue) {
	options := r.Options(venue)
	if len(options) == 0 {
		return
	}
	t.heading("Options", report.Neutral)
	for _, o := range options {
		t.say("  ", strings.TrimSpace(o.Choice.Title()+": "+o.Meaning+" "+o.Effect), report.Neutral)
		t.command("    ", o.How)
		t.command("    ", o.Restore)
	}
	t.say("  ", report.OptionsAdvice(venue), report.Neutral)
}

func (t *terminal) decisions(r report.Report, venue report.Venue) {
	decisions := r.Decisions()
	if len(decisions) == 0 {
		return
	}
	t.heading("Decision", report.Neutral)
	for _, d := range decisions {
		t.say("  ", report.Decided(d), report.Neutral)
		if d.Reason != "" {
			t.say("  ", "Reason: "+d.Reason, report.Neutral)
		}
	}
	for _, p := range r.Papers {
		if p.Chose(trajectory.Revert) {
			for _, line := range p.RestoreLines() {
				t.say("  ", line, report.Neutral)
			}
		}
		if p.AwaitsRestore() && len(r.Papers) > 1 {
			t.say("  ", "To restore "+report.Name(p.Name)+", run:", report.Neutral)
			t.command("    ", p.RevertCommand())
		}
	}
	t.say("  ", r.DecisionAdvice(venue), report.Neutral)
}
