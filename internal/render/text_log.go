package render

import (
	"io"

	"github.com/score-trajectory/score-trajectory/internal/report"
)

// LogText writes the process summary for a terminal.
func LogText(w io.Writer, l report.Log, style Style) error {
	t := terminal{Style: style}
	for _, p := range l.Papers {
		t.heading(report.Titled("Score Trajectory", p.Name), report.Neutral)
		for _, line := range p.Summary() {
			t.say("", line, report.Neutral)
		}
		if len(p.Steps) > 1 {
			t.table(p.TrendTable())
		}
		t.wideTable(marked(p.DeltaTable()))
		if len(p.Steps) > 1 {
			t.say("", p.DeltaLegend()+" !! is a regression, ! a warning.", report.Neutral)
		}
		t.table(p.RoundsTable())
		for _, s := range p.Steps {
			if s.Eventful() {
				t.list("Checkpoint in "+s.Label(), s.Audit())
			}
		}
		t.list(report.Titled("Notices", p.Name), p.Notes())
	}
	t.list("Notices", each(l.Notices, report.NoticeText))
	return t.flush(w)
}

// marked shows each cell's status without colour.
func marked(table report.Table) report.Table {
	signs := [...]string{report.Caution: "! ", report.Bad: "!! "}
	for _, row := range table.Rows {
		for i, cell := range row {
			row[i].Text = signs[cell.Tone] + cell.Text
		}
	}
	return table
}

// FilesText writes for a terminal what was read from each file.
func FilesText(w io.Writer, files []report.ReadFile, style Style) error {
	t := terminal{Style: style}
	if len(files) == 0 {
		t.say("", report.NoFiles, report.Neutral)
	}
	for _, f := range files {
		t.heading(f.File.Path, report.Neutral)
		if f.Err != nil {
			t.say("  ", "Cannot be read: "+f.Err.Error(), report.Bad)
		}
		for _, line := range f.Findings() {
			t.say("  ", line, report.Neutral)
		}
		for _, round := range f.Rounds() {
			t.say("  ", report.RoundSummary(round), report.Neutral)
			for _, line := range report.Recommendations(round) {
				t.say("  ", line, report.Neutral)
			}
			t.wideTable(report.ReadTable(round))
		}
	}
	return t.flush(w)
}
