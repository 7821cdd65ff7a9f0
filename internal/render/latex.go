package render

import (
	"fmt"
	"io"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/score-trajectory/score-trajectory/internal/report"
)

// What fits an article's text block in \small: rounds side by side, and lines on a page.
const (
	latexRounds = 4
	latexLines  = 36
)

// LogLaTeX writes the scores of all rounds as booktabs tables, to be input into a response letter.
func LogLaTeX(w io.Writer, l report.Log) error {
	var b strings.Builder
	b.WriteString("% Needs \\usepackage{booktabs}.\n")
	for _, p := range l.Papers {
		if len(p.Steps) == 0 {
			b.WriteString("% " + report.Titled("No rounds of scores were found", p.Name) + "\n")
			continue
		}
		for i, blocks := range latexPages(p.DeltaTable()) {
			fmt.Fprintf(&b, "\\begin{table}[htbp]\n\\centering\\small\n\\caption{%s}\n\\smallskip\n", latexCaption(p, i > 0))
			b.WriteString(strings.Join(blocks, "\n\\medskip\n") + "\\end{table}\n")
		}
	}
	return writePlain(w, b.String())
}

func latexCaption(p report.PaperLog, continued bool) string {
	caption := latexText(report.Titled("Review scores by round", p.Name))
	switch {
	case continued:
		return caption + " (continued)."
	case len(p.Steps) < 2:
		return caption + "."
	}
	caption += ". " + latexText(p.DeltaLegend()) + " Bold marks a regression, italics a slight decrease."
	return strings.Join(append([]string{caption}, each(p.Caveats(), latexText)...), " ")
}

// latexPages cuts a table into tabulars that fit the page's width, and groups them by its height.
func latexPages(t report.Table) [][]string {
	var pages [][]string
	lines := latexLines
	for from := 1; from < len(t.Columns); from += latexRounds {
		for top := 0; top < len(t.Rows); top += latexLines - 3 {
			rows := t.Rows[top:min(top+latexLines-3, len(t.Rows))]
			if lines += len(rows) + 3; lines > latexLines {
				pages, lines = append(pages, nil), len(rows)+3
			}
			pages[len(pages)-1] = append(pages[len(pages)-1], tabular(t.Columns, rows, from, min(from+latexRounds, len(t.Columns))))
		}
	}
	return pages
}

func tabular(columns []report.Column, rows [][]report.Cell, from, to int) string {
	var b strings.Builder
	titles := each(columns[from:to], func(c report.Column) string { return latexText(c.Title) })
	fmt.Fprintf(&b, "\\begin{tabular}{@{}l%s@{}}\n\\toprule\nDimension & %s \\\\\n\\midrule\n", strings.Repeat("r", to-from), strings.Join(titles, " & "))
	for _, row := range rows {
		fmt.Fprintf(&b, "%s & %s \\\\\n", latexText(row[0].Text), strings.Join(each(row[from:to], latexScore), " & "))
	}
	return b.String() + "\\bottomrule\n\\end{tabular}\n"
}

func latexScore(c report.Cell) string {
	text := strings.NewReplacer("(-", "($-$", "(+", "($+$", "-", "--").Replace(latexText(c.Text))
	switch c.Tone {
	case report.Bad:
		return `\textbf{` + text + `}`
	case report.Caution:
		return `\textit{` + text + `}`
	}
	return text
}

// latexText escapes text. Brackets and stars are braced: after a line break they would be its arguments.
func latexText(s string) string {
	var b strings.Builder
	for _, r := range norm.NFC.String(s) {
		switch name := latexName(r); {
		case strings.ContainsRune("&%$#_{}", r):
			b.WriteString(`\` + string(r))
		case strings.ContainsRune("[]*`", r):
			b.WriteString("{" + string(r) + "}")
		case name != "":
			b.WriteString(`\` + name + "{}")
		case r > unicode.MaxASCII && !strings.ContainsRune("–—‘’“”…", r):
			b.WriteString(latexForeign(r))
		default:
			b.WriteRune(r)
		}
	}
	return b.String()
}

func latexName(r rune) string {
	return map[rune]string{
		'\\': "textbackslash", '~': "textasciitilde", '^': "textasciicircum", '<': "textless", '>': "textgreater", '|': "textbar",
	}[r]
}

// latexForeign writes a character that pdfLaTeX may not know, where it would stop the whole
// document. There it gives a question mark; XeLaTeX, LuaLaTeX and a declared character give itself.
func latexForeign(r rune) string {
	return fmt.Sprintf(`\ifdefined\Umathchar{%[1]c}\else\ifcsname u8:\detokenize{%[1]c}\endcsname{%[1]c}\else?\fi\fi{}`, r)
}
