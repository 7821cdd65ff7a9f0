package scorefile_test

import (
	"encoding/csv"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"github.com/score-trajectory/score-trajectory/internal/scorefile"
)

func replacing(pattern, with string) func(string) string {
	return func(text string) string { return regexp.MustCompile(pattern).ReplaceAllString(text, with) }
}

func utf16(order unicode.Endianness) func(string) string {
	return func(text string) string {
		encoded, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(text, "\n", "\r\n"))
		return encoded
	}
}

// exported writes a CSV file again with another separator, and changes each cell.
func exported(separator rune, change func(string) string) func(string) string {
	return func(text string) string {
		rows, _ := csv.NewReader(strings.NewReader(text)).ReadAll()
		for _, row := range rows {
			for i := range row {
				row[i] = change(row[i])
			}
		}
		var out strings.Builder
		writer := csv.NewWriter(&out)
		writer.Comma = separator
		_ = writer.WriteAll(rows)
		return out.String()
	}
}

var decimalCommas = replacing(`(\d)\.(\d\d?\b)`, "$1,$2")

// resavings are the ways in which editors, spreadsheets and people change a file and not its meaning.
var resavings = []struct {
	name, extensions string
	change           func(string) string
}{
	{"CRLF", "", replacing("\n", "\r\n")},
	{"CR", "", replacing("\n", "\r")},
	{"byte-order mark", "", replacing(`\A`, "\ufeff")},
	{"UTF-16LE", "", utf16(unicode.LittleEndian)},
	{"UTF-16BE", "", utf16(unicode.BigEndian)},
	{"no final line break", "", strings.TrimSpace},
	{"trailing spaces", "", replacing("\n", "  \n")},
	{"empty lines around", "", replacing(`\A|\z`, "\n\n")},
	{"upper case", ".md .csv .yml", strings.ToUpper},
	{"lower case", ".md .csv .yml .txt", strings.ToLower},
	{"no-break spaces", ".md .csv", replacing(`(\w) (\w)`, "$1\u00a0$2")},
	{"decimal commas", ".md", replacing(`(\| \**\d+)\.(\d)`, "$1,$2")},
	{"padded cells", ".md", replacing(` \| `, "    |\t")},
	{"tight cells", ".md", replacing(` ?\| `, "|")},
	{"no outer pipes", ".md", replacing(`(?m)^\| ?| ?\|$`, "")},
	{"empty rows", ".md", replacing(`(?m)^\| .*\d.*\n`, "$0| | |\n")},
	{"colours", ".md", replacing(`(?m)^.+$`, "\x1b[1;32m$0\x1b[0m")},
	{"a code fence", ".yml .json", func(text string) string { return "```yaml\n" + text + "\n```\n" }},
	{"a title", ".md", replacing(`\A`, "Notes on the tide paper, 2026\n\n")},
	{"semicolons and decimal commas", ".csv", exported(';', decimalCommas)},
	{"quoted decimal commas", ".csv", exported(',', decimalCommas)},
	{"tabs", ".csv", exported('\t', strings.TrimSpace)},
	{"padded cells", ".csv", exported(',', replacing(`^|$`, "  "))},
	{"empty rows", ".csv", replacing("\n", "\n,,\n\n")},
	{"empty columns", ".csv", replacing(`(?m)^.+$`, ",$0,,")},
	{"a title", ".csv", replacing(`\A`, "Scores of the tide paper\nExported 2026-01-02,,\n\n")},
	{"Excel's separator line", ".csv", func(text string) string { return "sep=;\n" + exported(';', decimalCommas)(text) }},
}

func TestResavedSamplesGiveTheSameAnswer(t *testing.T) {
	answers, files := samples(t)
	for _, resaving := range resavings {
		for name, want := range answers {
			if resaving.extensions == "" || slices.Contains(strings.Fields(resaving.extensions), path.Ext(name)) && !strings.HasPrefix(name, "json-in") {
				t.Run(resaving.name+"/"+name, func(t *testing.T) { want.check(t, name, []byte(resaving.change(string(files[name])))) })
			}
		}
	}
}

func TestTheEncodingChangesNoFactOrLine(t *testing.T) {
	for _, k := range kinds(t) {
		want := facts(scorefile.Read(k.name, k.data, k.options()))
		got := facts(scorefile.Read(k.name, []byte(utf16(unicode.LittleEndian)(string(k.data))), k.options()))
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s:\n%s", k.name, diff)
		}
	}
}

func TestUTF16WithoutAMarkIsRefused(t *testing.T) {
	text := utf16(unicode.LittleEndian)("originality: 70\n")[2:]
	if _, err := scorefile.Read("a.yml", []byte(text), scorefile.Options{}); err == nil || !strings.Contains(err.Error(), "save it as UTF-8") {
		t.Errorf("got %v, want the cure", err)
	}
}
