package manuscript

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/score-trajectory/score-trajectory/internal/trajectory"
)

const sectionNumber = `(?:\d{1,2}|[A-Z])(?:\.\d{1,2})*\b`

var (
	numberedMention = pattern(`(?:(?i:\b(?:(?:sub)*sections?|sect?s?\.?|chapters?|ch\.|appendix|appendices|app\.))|§+|第)[\s~]*` +
		`(` + sectionNumber + `(?:\s*(?:,|,? and|&|/|-|–|to)\s*` + sectionNumber + `)*)`)
	oneNumber = pattern(sectionNumber)
)

// numbersIn finds "Section 3.2", "§4" and "Sections 2 and 5".
func numbersIn(text string) []string {
	if !strings.ContainsAny(text, "0123456789") && !strings.Contains(strings.ToLower(text), "app") {
		return nil
	}
	var numbers []string
	for _, mention := range numberedMention().FindAllStringSubmatch(text, -1) {
		numbers = append(numbers, oneNumber().FindAllString(mention[1], -1)...)
	}
	return numbers
}

// Named lists the changed sections that comments name, as Restore takes them.
func (d *Diff) Named(comments []trajectory.Comment) []string {
	named := d.namedBy(comments)
	var names []string
	for _, s := range d.all() {
		if len(named[s]) > 0 && d.differs(s) {
			names = append(names, d.name(s))
		}
	}
	return names
}

// namedBy gives the dimensions whose comments name each section. A comment's own
// list of sections outranks its words.
func (d *Diff) namedBy(comments []trajectory.Comment) map[*section][]trajectory.Key {
	named := map[*section][]trajectory.Key{}
	for _, c := range comments {
		var found []*section
		for _, name := range c.Sections {
			listed := d.lookUp(name)
			if len(listed) == 0 {
				listed = d.mentioned(name)
			}
			found = append(found, listed...)
		}
		if len(found) == 0 {
			found = d.mentioned(c.Text)
		}
		for _, s := range found {
			if !slices.Contains(named[s], c.Dimension) {
				named[s] = append(named[s], c.Dimension)
			}
		}
	}
	return named
}

// mentioned finds the sections that a text refers to by number or by title.
func (d *Diff) mentioned(text string) []*section {
	written := slices.Collect(words(strings.ReplaceAll(text, "&", " and ")))
	lower, places := make([]string, len(written)), map[string][]int{}
	for i, word := range written {
		lower[i] = singular(strings.ToLower(word))
		places[lower[i]] = append(places[lower[i]], i)
	}
	found := d.where(func(s *section) bool {
		title := strings.Fields(s.key)
		for i, word := range title {
			title[i] = singular(word)
		}
		return !s.isTitle && len(title) > 0 && slices.ContainsFunc(places[title[0]], func(i int) bool {
			if len(title) > 1 {
				return slices.Equal(title, lower[i:min(len(lower), i+len(title))])
			}
			return meansSection(written[i], lower, i)
		})
	})
	for _, number := range numbersIn(text) {
		if s := d.numbered(number); s != nil {
			found = append(found, s)
		}
	}
	return found
}

func singular(word string) string { return strings.TrimSuffix(word, "s") }

// meansSection tells "the Results" and "the results section" from "the results are weak".
func meansSection(written string, lower []string, i int) bool {
	const parts = " section subsection paragraph chapter "
	first, _ := utf8.DecodeRuneInString(written)
	return unicode.IsUpper(first) ||
		i+1 < len(lower) && listed(parts, lower[i+1]) ||
		i > 0 && listed(parts, lower[i-1]) ||
		i > 0 && listed(" the new revised rewritten ", lower[i-1]) && listed(" abstract introduction discussion appendix ", lower[i])
}
