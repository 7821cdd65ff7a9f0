package scorefile

import (
	"strings"

	"github.com/score-trajectory/score-trajectory/internal/scorefile/vocab"
	"github.com/score-trajectory/score-trajectory/internal/trajectory"
)

// Read reads a score file or review report. Its errors are of type *Error.
func Read(path string, data []byte, options Options) (File, error) {
	file := File{Path: path}
	text, err := Text(data)
	if err != nil {
		return file, &Error{At: trajectory.Position{File: path}, Problem: err.Error(), Cure: "save it as UTF-8"}
	}
	var review trajectory.Review
	names := newNames(options.Aliases)
	for i, line := range strings.Split(text, "\n") {
		cells := strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune("|:,", r) })
		if len(cells) < 2 {
			continue
		}
		name := names.read(cells[0])
		n, err := trajectory.ParseNumber(strings.Trim(cells[1], " *\"\r}"))
		if err == nil && name.Standing >= vocab.Familiar {
			at := trajectory.Position{File: path, Line: i + 1}
			review.Scores = append(review.Scores, trajectory.Score{Dimension: name.Dimension, Value: trajectory.NumberValue(n), At: at})
		}
	}
	if len(review.Scores) == 0 {
		file.NoScores = "No score stands beside the name of a dimension."
		return file, nil
	}
	file.Rounds = []Round{{Round: trajectory.Round{Reviews: []trajectory.Review{review}, Files: []string{path}}}}
	return file, nil
}
