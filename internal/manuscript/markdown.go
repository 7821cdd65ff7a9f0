package manuscript

import (
	"bytes"
	"regexp"
	"strings"
	"sync"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

func pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

var (
	// Headings need no inline parsing, which is where Markdown's time goes.
	blockParser = sync.OnceValue(func() parser.Parser {
		return parser.NewParser(parser.WithBlockParsers(parser.DefaultBlockParsers()...))
	})
	frontMatter   = pattern(`(?s)\A---[ \t]*\r?\n\S.*?\n(?:---|\.\.\.)[ \t]*(?:\r?\n|\z)`)
	abstractKey   = pattern(`(?m)^abstract:.*\n(?:[ \t].*\n|\r?\n)*`)
	quartoInclude = pattern(`^\s*\{\{<\s*include\s+["']?(.+?)["']?\s*>\}\}\s*$`)
	knitrChild    = pattern(`\A.*\{r\b(?:.*\bchild\s*=|.*\n(?:#\|.*\n)*#\|\s*child:)\s*["']?([^"',}\s]+)`)
	attributes    = pattern(`\s*\{(?:[#.-][^{}]*)\}\s*$`)
	anchor        = pattern(`#([\w:.-]+)`)
)

// markdownScanner also serves Quarto and R Markdown.
type markdownScanner struct {
	*file
	// divs counts the open ::: blocks. A heading in one titles a callout or tab, not a section.
	divs int
}

func scanMarkdown(f *file) {
	s := markdownScanner{file: f}
	source := bytes.Clone(f.live)
	clearLines(source[:s.frontMatter()])
	for block := blockParser().Parse(text.NewReader(source)).FirstChild(); block != nil; block = block.NextSibling() {
		s.block(block)
	}
}

// clearLines makes empty lines of text: blanks would indent what follows a byte-order mark.
func clearLines(text []byte) {
	for i := range text {
		text[i] = '\n'
	}
}

// frontMatter marks the abstract in the YAML header, and returns where the header ends.
func (s *markdownScanner) frontMatter() int {
	header := frontMatter().Find(s.data[s.from:])
	if at := abstractKey().FindIndex(header); at != nil {
		start, end := s.from+at[0], s.from+at[1]
		s.add(mark{kind: heading, start: start, end: start + len("abstract:"), title: abstractTitle})
		s.add(mark{kind: unheaded, start: end, end: end, title: openingTitle})
	}
	return s.from + len(header)
}

func (s *markdownScanner) block(block ast.Node) {
	lines := block.Lines()
	var start, end int
	if lines.Len() > 0 {
		start, end = s.lineStart(lines.At(0).Start), s.lineEnd(max(lines.At(lines.Len()-1).Stop-1, 0))
	}
	switch block := block.(type) {
	case *ast.Heading:
		if lines.Len() > 0 && s.divs == 0 {
			s.heading(block, start, end)
		}
	case *ast.FencedCodeBlock:
		s.chunk(block, end)
		s.verbatim(start, end)
	case *ast.CodeBlock:
		s.verbatim(start, end)
	case *ast.HTMLBlock:
		if block.HTMLBlockType == ast.HTMLBlockType2 {
			s.comment(start, s.past(start, "-->"))
		}
	default:
		for at := start; at < end; at = s.lineEnd(at) {
			s.directive(at, s.lineEnd(at))
		}
	}
}

func (s *markdownScanner) heading(block *ast.Heading, start, end int) {
	title := string(block.Lines().Value(s.data))
	if !bytes.Contains(s.data[start:block.Lines().At(0).Start], []byte("#")) {
		end = s.lineEnd(end) // the underline
	}
	m := mark{kind: heading, start: start, end: end, level: block.Level}
	if strings.Contains(title, "{") {
		extra := attributes().FindString(title)
		title = strings.TrimSuffix(title, extra)
		m.unnumbered = strings.Contains(extra, "{-") || strings.Contains(extra, ".unnumbered")
		if id := anchor().FindStringSubmatch(extra); id != nil {
			m.label = id[1]
		}
	}
	m.title = plainMarkup(title)
	s.add(m)
}

// chunk marks a knitr chunk that stands for another file.
func (s *markdownScanner) chunk(block *ast.FencedCodeBlock, end int) {
	if block.Info == nil || !bytes.HasPrefix(block.Info.Segment.Value(s.data), []byte("{r")) {
		return
	}
	start := s.lineStart(block.Info.Segment.Start)
	end = s.lineEnd(max(end, s.lineEnd(start)))
	if child := knitrChild().FindSubmatch(s.data[start:end]); child != nil {
		s.marks = append(s.marks, mark{kind: include, start: start, end: end, target: string(child[1])})
	}
}

func (s *markdownScanner) directive(start, end int) {
	line := s.data[start:end]
	switch {
	case bytes.HasPrefix(line, []byte(":::")) && len(bytes.Trim(line, ":"+space)) > 0:
		s.divs++
	case bytes.HasPrefix(line, []byte(":::")):
		s.divs = max(0, s.divs-1)
	case bytes.Contains(line, []byte("{{<")):
		if target := quartoInclude().FindSubmatch(line); target != nil {
			s.marks = append(s.marks, mark{kind: include, start: start, end: end, target: string(target[1])})
		}
	}
}
