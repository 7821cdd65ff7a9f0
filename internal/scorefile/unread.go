package scorefile

import (
	"fmt"
	"strings"

	"github.com/score-trajectory/score-trajectory/internal/scorefile/document"
	"github.com/score-trajectory/score-trajectory/internal/scorefile/vocab"
	"github.com/score-trajectory/score-trajectory/internal/trajectory"
)

// sightings are the rubric's dimensions that have a number beside them somewhere, in whatever form.
// They keep a file whose scores no stage could read from passing as one that has none.
type sightings struct {
	lines map[trajectory.Key]int
	first int
}

func (s *sightings) add(key trajectory.Key, line int) {
	if s.lines == nil {
		s.lines, s.first = map[trajectory.Key]int{}, line
	}
	s.lines[key] = line
}

// sight looks for a name right before a number in a line of text.
func (r *reader) sight(text string, line int) {
	if len(r.unread.lines) >= enoughSightings || !vocab.HasDigit(text) {
		return
	}
	for _, key := range vocab.NamesBeforeNumbers(text) {
		r.unread.add(key, line)
	}
}

// sightTable looks for a name with a number in its row, under a header that does not explain it away.
func (r *reader) sightTable(g grid) {
	if g.isKeyed() && g.describesReviewers(len(g.headers)) {
		return
	}
	for _, row := range append([]document.Row{g.header}, g.rows...) {
		if len(r.unread.lines) >= enoughSightings {
			return
		}
		if len(row.Cells) == 1 {
			r.sight(row.Cells[0], row.Line)
		}
		var name vocab.Name
		for c, cell := range row.Cells[:min(len(row.Cells), len(g.headers))] {
			role := g.headers[c].Role
			if name.Standing == vocab.Rubric && (role.CanScore() || role == vocab.Weighted) && vocab.LooksScored(cell) {
				r.unread.add(name.Key, row.Line)
			} else if name.Standing != vocab.Rubric && role != vocab.Sections {
				name = r.names.read(cell)
			}
		}
	}
}

const enoughSightings = 3

func (r *reader) refuseUnread(read []trajectory.Dimension) error {
	if len(read) == 0 && r.misshapen != nil {
		return r.misshapen
	}
	if len(read) > 0 || r.file.NoScores != "" || len(r.unread.lines) < enoughSightings {
		return nil
	}
	err := r.refuse(r.unread.first, "numbers stand beside several rubric dimensions, in a form that cannot be read as scores",
		"put them in a table with the columns Dimension and Score, or list the file under `ignore`")
	err.Scored = true
	return err
}

func (r *reader) whyNoScores() string {
	switch {
	case r.isAnswer():
		return "Its title makes it the authors' response, which only quotes scores."
	case r.wordsOnly > 0:
		return fmt.Sprintf("The table on line %d rates in words that are not judgements (%s).", r.wordsOnly,
			strings.Join([]string{"EXCEEDS, MEETS, PARTLY_MEETS, DOES_NOT_MEET", "PASS, WARN, BLOCK"}, "; "))
	case r.forecast > 0:
		return fmt.Sprintf("The heading over line %d makes those numbers targets, forecasts or examples; head them \"Scores\" if they count.", r.forecast)
	case len(r.sheets) == 0:
		return "No table, list or map in it sets a score beside a dimension."
	case r.sheets[0].lanes[0].total != nil && r.sheets[0].lanes[0].total.faint:
		return "It only mentions an overall in a sentence."
	case r.sheets[0].lanes[0].total != nil:
		return "It has only an overall, with no scale; write it as in 7/10."
	}
	return "Its scores are not filled in."
}
