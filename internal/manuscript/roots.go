package manuscript

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"
)

const draftWords = " v ver version r rev revision round draft iter "

var draftNumber = pattern(`(?i)(?:^|[/_. -])(?:` + strings.Join(strings.Fields(draftWords), "|") + `)[_ -]?(\d{1,4})[/_. -]`)

// edition is a file's place among those that differ only in a number.
type edition struct {
	series string
	number int
}

func editionOf(name string) edition {
	var at []int
	if anyListed(draftWords, strings.ToLower(name)) { // far quicker than the pattern
		at = draftNumber().FindStringSubmatchIndex(name)
	}
	if at == nil {
		return edition{}
	}
	number, _ := strconv.Atoi(name[at[2]:at[3]])
	return edition{name[:at[2]] + "\x00" + name[at[3]:], number}
}

// newest keeps the last of drafts that lie side by side, such as paper_v1.md and paper_v2.md,
// so that a new draft is compared with the one before it. A file named in the settings stays.
func newest(names, named []string) (kept, superseded []string) {
	drafts, last := make([]edition, len(names)), map[string]int{}
	for i, name := range names {
		d := editionOf(name)
		drafts[i], last[d.series] = d, max(last[d.series], d.number)
	}
	for i, name := range names {
		if d := drafts[i]; d.number == last[d.series] || slices.Contains(named, name) {
			kept = append(kept, name)
		} else {
			superseded = append(superseded, name)
		}
	}
	return kept, superseded
}

// sortByRank puts the likeliest top files first.
func sortByRank(names []string) {
	rank := make(map[string]int, len(names))
	for _, name := range names {
		if rank[name] = strings.Count(name, "/"); conventional(name) {
			rank[name] -= 100
		}
	}
	slices.SortFunc(names, func(a, b string) int { return cmp.Or(cmp.Compare(rank[a], rank[b]), cmp.Compare(a, b)) })
}

// addRoots takes as top files the LaTeX documents, and then whatever else no file includes.
func (m *Manuscript) addRoots(sources []string) error {
	var rest []*file
	for _, name := range sources {
		if m.files[name] != nil || !m.wants(name, sources[0]) {
			continue
		}
		f, err := m.open(name, syntaxOf(name))
		switch {
		case err != nil:
			return err
		case f == nil, f.class != "" && listed(" standalone beamer letter scrlttr2 ", f.class):
		case f.class == "" || f.class == "subfiles":
			rest = append(rest, f)
		default:
			if err := m.addRoot(f); err != nil {
				return err
			}
		}
	}
	hasDocument := len(m.sections) > 0
	// Files with includes go first, so that what they include is not taken for a top file.
	slices.SortStableFunc(rest, func(a, b *file) int { return cmp.Compare(min(b.includes(), 1), min(a.includes(), 1)) })
	for _, f := range rest {
		if m.files[f.path] == nil && !m.leftOver(f, hasDocument) {
			if err := m.addRoot(f); err != nil {
				return err
			}
		}
	}
	return nil
}

// wants spares reading the notes that lie around a paper whose top file has a usual name.
func (m *Manuscript) wants(name, likeliest string) bool {
	if len(m.finder.Globs) > 0 || conventional(name) || !isPlainMarkdown(name) {
		return true
	}
	if !conventional(likeliest) || stem(likeliest) == "index" {
		return len(m.sections) == 0
	}
	dir := path.Dir(likeliest)
	return isPlainMarkdown(likeliest) && (path.Dir(name) == dir && dir != "." || hasWord(path.Dir(name), " sections chapters content paper manuscript "))
}

func isPlainMarkdown(name string) bool {
	return listed(" .md .markdown ", strings.ToLower(path.Ext(name)))
}

// leftOver tells a file that the paper no longer includes, or a note, from a part of the paper.
func (m *Manuscript) leftOver(f *file, hasDocument bool) bool {
	if slices.Contains(m.finder.Globs, f.path) {
		return false
	}
	if f.syntax == latex || hasDocument && len(m.finder.Globs) == 0 {
		return hasDocument
	}
	if len(m.sections) == 0 {
		return false
	}
	top := m.sections[0].file()
	if isPlainMarkdown(f.path) && !isPlainMarkdown(top.path) && top.syntax != latex {
		return len(m.finder.Globs) == 0
	}
	return strings.HasPrefix(path.Base(f.path), "_") || f.syntax == typst && top.includes() > 0
}

func (f *file) includes() int {
	n := 0
	for _, m := range f.marks {
		if m.kind == include {
			n++
		}
	}
	return n
}
