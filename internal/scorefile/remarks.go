package scorefile

import (
	"cmp"
	"strings"

	"github.com/score-trajectory/score-trajectory/internal/scorefile/vocab"
	"github.com/score-trajectory/score-trajectory/internal/trajectory"
)

// remark is a comment on a dimension, before it is known whose it is.
type remark struct {
	name     vocab.Name
	text     []string
	sections []string
	line     int
	scope    *scope
	// lanes are those of the table row that it stands in.
	lanes []*lane
	// reviewer is one whom its column names.
	reviewer vocab.Reviewer
}

func (r *reader) addRemark(note remark) *remark {
	if !note.scope.imagined {
		r.remarks = append(r.remarks, &note)
	}
	return &note
}

// attachRemarks gives each comment and recommendation to its review. What belongs to no one
// reviewer of the newest round goes to the file's Remarks.
func (r *reader) attachRemarks(t *timeline, panels map[int]*panel, positions []int) {
	newest := t.top
	if len(positions) > 0 {
		newest = positions[len(positions)-1]
	}
	r.addCellRemarks()
	type identity struct {
		seat *seat
		key  trajectory.Key
		text string
	}
	seen := map[identity]bool{}
	for _, note := range r.remarks {
		comment := trajectory.Comment{Dimension: note.name.Key, Text: strings.TrimSpace(strings.Join(note.text, " ")), Sections: note.sections, At: r.at(note.line)}
		position, s := note.place(t, panels, newest)
		id := identity{s, comment.Dimension, comment.Text}
		if seen[id] || s == nil && position != newest || comment.Text == "" && comment.Sections == nil {
			continue
		}
		seen[id] = true
		if s != nil && s.isAbout(note.name) {
			s.Comments = append(s.Comments, comment)
		} else if s == nil && note.name.Standing == vocab.Rubric || s == nil && len(note.lanes) > 0 && len(panels) > 0 {
			comment.Reviewer = cmp.Or(note.reviewer, note.scope.owner().reviewer).Name
			r.file.Remarks = append(r.file.Remarks, comment)
		}
	}
	for _, v := range r.verdicts {
		if _, s := (&remark{scope: v.scope}).place(t, panels, newest); s != nil {
			s.Recommendation = cmp.Or(s.Recommendation, v.text)
		}
	}
}

// addCellRemarks adds what follows the scores in tables: "68 (until the logs are shared)".
func (r *reader) addCellRemarks() {
	for _, s := range r.sheets {
		for _, l := range s.lanes {
			for _, e := range l.entries {
				if !s.prose && l.explained && vocab.IsComment(e.cell.Remark) {
					r.addRemark(remark{name: e.name, text: []string{e.cell.Remark}, line: e.line, scope: s.scope, lanes: []*lane{l}})
				}
			}
		}
	}
}

func (s *seat) isAbout(name vocab.Name) bool {
	_, scored := s.Score(name.Key)
	return scored || name.Standing == vocab.Rubric
}

// place finds a remark's round, and its seat if it is one reviewer's.
func (note *remark) place(t *timeline, panels map[int]*panel, newest int) (int, *seat) {
	position, _ := t.positionOf(note.scope)
	var own []*lane
	for _, l := range note.lanes {
		if p := panels[l.position]; p != nil && p.of[l] != nil {
			if len(own) > 0 && l.position > own[0].position {
				own = own[:0]
			}
			if len(own) == 0 || l.position == own[0].position {
				own = append(own, l)
			}
		}
	}
	if len(own) > 0 {
		position = own[0].position
	}
	position = min(position, newest)
	switch p := panels[position]; {
	case p == nil:
		return position, nil
	case len(p.seats) == 1:
		return position, p.seats[0]
	case len(own) == 1:
		return position, p.of[own[0]]
	case note.reviewer.Name != "":
		return position, p.find(note.reviewer, false)
	default:
		return position, p.find(note.scope.owner().reviewer, true)
	}
}
