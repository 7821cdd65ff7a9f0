package main

import (
	"fmt"
	"io"
	"strings"
)

// layout is how a history keeps its scores.
type layout int

const (
	filePerRound layout = iota
	overwritten
	reports
)

const reportSize = 20_000

var dimensions = []string{
	"Originality", "Methodological Rigor", "Evidence Sufficiency", "Argument Coherence",
	"Writing Quality", "Literature Integration", "Significance & Impact", "Overall",
}

// write adds a round in which every score creeps up, but for the given Methodological Rigor.
func (l layout) write(w io.Writer, round, rigor int) {
	path, head, line := fmt.Sprintf("scores/round-%d.yml", round), "scores:\n", "  %s: %g\n"
	switch l {
	case overwritten:
		path = "scores/paper.yml"
	case reports:
		path, line = fmt.Sprintf("scores/round-%d.md", round), "| %s | %g |\n"
		head = fmt.Sprintf("# Review, round %d\n\n| Dimension | Score |\n|---|---|\n", round)
	}
	text := []byte(head)
	for i, name := range dimensions {
		score := float64(50+i) + float64(round)/2
		if name == "Methodological Rigor" {
			score = float64(rigor)
		}
		if l != reports {
			name = strings.NewReplacer(" & ", "_", " ", "_").Replace(strings.ToLower(name))
		}
		text = fmt.Appendf(text, line, name, score)
	}
	for i := 1; l == reports && len(text) < reportSize; i++ {
		text = fmt.Appendf(text, "\n## Remark %d\n\n%s\n\n- See **section %d** of the draft.\n", i,
			strings.Repeat("The sampling paragraph should say how the sites were chosen. ", 8), i)
	}
	writeFile(w, path, string(text))
}
