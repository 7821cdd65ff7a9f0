package render

import (
	"html"
	"io"
	"strings"

	"github.com/score-trajectory/score-trajectory/internal/report"
)

// LogHTML writes the process summary as one self-contained page.
func LogHTML(w io.Writer, l report.Log) error {
	var b strings.Builder
	if err := LogText(&b, l, Style{}); err != nil {
		return err
	}
	return writePlain(w, "<!doctype html>\n<title>Score Trajectory</title>\n<pre>"+html.EscapeString(b.String())+"</pre>\n")
}
