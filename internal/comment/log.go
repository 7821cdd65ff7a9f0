package comment

import (
	"github.com/score-trajectory/score-trajectory/internal/report"
	"github.com/score-trajectory/score-trajectory/internal/trajectory"
)

// Log is the process summary as Markdown.
func Log(l report.Log) string {
	var parts []string
	for _, p := range l.Papers {
		parts = append(parts, "## "+text(report.Titled("Score Trajectory", p.Name)), paragraphs(p.Summary()))
		if len(p.Steps) > 1 {
			parts = append(parts, under("### Since the first round", table(p.TrendTable())))
		}
		if len(p.Steps) > 0 {
			parts = append(parts, "### Scores", tableOf(p.DeltaTable(), markedCell), legend(p), "### Rounds", table(p.RoundsTable()))
		}
		parts = append(parts, under("### Checkpoints and decisions", audit(p)), under("### Notices", bullets(p.Notes(), prose)))
	}
	return blocks(blocks(parts...), under("### Notices", bullets(l.Notices, notice))) + "\n"
}

func markedCell(c report.Cell) string {
	switch c.Tone {
	case report.Bad:
		return bold(c.Text)
	case report.Caution:
		return "*" + text(c.Text) + "*"
	}
	return plainCell(c)
}

func legend(p report.PaperLog) string {
	if len(p.Steps) < 2 {
		return ""
	}
	return text(p.DeltaLegend()) + " **Bold** is a regression, and *italic* a warning."
}

func audit(p report.PaperLog) string {
	var parts []string
	for _, s := range p.Steps {
		if s.Eventful() {
			parts = append(parts, "#### "+text(s.Label()), paragraphs(s.Audit()))
		}
	}
	return blocks(parts...)
}

// Files says as Markdown what was read from each file.
func Files(files []report.ReadFile) string {
	if len(files) == 0 {
		return report.NoFiles + "\n"
	}
	var parts []string
	for _, f := range files {
		parts = append(parts, "## "+link("", "", trajectory.Position{File: f.File.Path}))
		if f.Err != nil {
			parts = append(parts, bold("Cannot be read:")+" "+prose(f.Err.Error()))
		}
		parts = append(parts, bullets(f.Findings(), prose))
		for _, round := range f.Rounds() {
			parts = append(parts, text(report.RoundSummary(round)), table(report.ReadTable(round)), bullets(report.Recommendations(round), text))
		}
	}
	return blocks(parts...) + "\n"
}
