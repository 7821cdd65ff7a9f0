package scorefile

import (
	"fmt"
	"slices"

	"github.com/score-trajectory/score-trajectory/internal/scorefile/document"
	"github.com/score-trajectory/score-trajectory/internal/scorefile/vocab"
	"github.com/score-trajectory/score-trajectory/internal/trajectory"
)

// farPastLimit is the number of dimensions at which a table or map is not read to its end.
const farPastLimit = 2 * MaxDimensions

func (r *reader) tooManyDimensions(line int) *Error {
	return r.refuse(line, fmt.Sprintf("the file has more dimensions than the limit of %d", MaxDimensions), "list it under `ignore` if it holds no review")
}

// headcount notes the dimensions that have a score.
type headcount map[trajectory.Key]bool

// add reports whether they are now far too many.
func (h headcount) add(name vocab.Name, scored bool) bool {
	if scored && (entry{name: name}).isDimension() {
		h[name.Key] = true
	}
	return len(h) > farPastLimit
}

// cutOverlong ends a table of far too many dimensions there, and keeps it from being read.
func (d *downward) cutOverlong() {
	if len(d.rows) <= farPastLimit || !d.sheet.labelled {
		return
	}
	count := headcount{}
	for i, row := range d.rows {
		if count.add(d.names.read(row.Cell(d.label)), slices.ContainsFunc(row.Cells, func(cell string) bool { return vocab.ReadCell(cell).IsScore() })) {
			d.rows, d.sheet.doubt = d.rows[:i], d.tooManyDimensions(d.rows[MaxDimensions].Line)
			return
		}
	}
}

// refuseOverlong looks for such a `scores` map before anything else is made of a tree.
func (r *reader) refuseOverlong(node *document.Node) error {
	count := headcount{}
	counts := len(node.Children) > farPastLimit && node.Kind == document.Map && isScoresField(node)
	for _, child := range node.Children {
		if counts && count.add(r.names.read(child.Key), scoreIn(child).IsScore() && !r.holdsReview(child)) {
			return r.tooManyDimensions(node.Children[MaxDimensions].Line)
		}
		if len(child.Children) > 0 {
			if err := r.refuseOverlong(child); err != nil {
				return err
			}
		}
	}
	return nil
}
