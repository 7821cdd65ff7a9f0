package scorefile_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/score-trajectory/score-trajectory/internal/cli"
	"github.com/score-trajectory/score-trajectory/internal/demo"
	"github.com/score-trajectory/score-trajectory/internal/scorefile"
)

// repeat joins n pieces, each made from its number.
func repeat(n int, format string) string {
	var text strings.Builder
	for i := range n {
		text.WriteString(strings.ReplaceAll(format, "{i}", fmt.Sprint(i+1)))
	}
	return text.String()
}

func run(t *testing.T, args ...string) (code int, output string) {
	t.Helper()
	var out strings.Builder
	env := map[string]string{"GITHUB_API_URL": "http://127.0.0.1:9", "GITHUB_SERVER_URL": "http://127.0.0.1:9"}
	code = cli.Run(t.Context(), cli.Env{
		Args: append([]string{"score-trajectory"}, args...), Stdout: &out, Stderr: &out,
		Getenv: func(name string) string { return env[name] },
	})
	return code, out.String()
}

func mustWrite(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}

func TestAFileIsReadAtALimitAndRefusedPastIt(t *testing.T) {
	const scores = "originality: 70\nrigor: 60\n"
	nested := func(n int) string { return strings.Repeat("[", n) + strings.Repeat("]", n) }
	for _, c := range []struct {
		name    string
		limit   int
		text    func(n int) string
		refusal string
	}{
		{"size.yml", scorefile.MaxFileSize, func(n int) string { return scores + strings.Repeat("#", n-len(scores)) }, "limit of 5 MB"},
		{"dimensions.yml", 200, func(n int) string { return "scores:\n" + repeat(n, "  facet_{i}x: 70\n") }, "limit of 200"},
		{"dimensions.md", 200, func(n int) string { return "|Dimension|Score|\n|-|-|\n" + repeat(n, "|Facet {i}x|70|\n") }, "limit of 200"},
		{"dimensions.csv", 200, func(n int) string {
			return "Reviewer,Originality" + repeat(n-1, ",facet {i}x") + "\na" + repeat(n, ",70")
		}, "limit of 200"},
		{"depth.json", 100, nested, "limit of 100"},
		{"depth.yml", 100, nested, "limit of 100"},
		{"quotes.md", 100, func(n int) string { return strings.Repeat(">", n) + " deep" }, "limit of 100"},
		{"lists.md", 100, func(n int) string { return strings.Repeat("- ", n) + "deep" }, "limit of 100"},
		{"aliases.yml", 4, func(n int) string {
			text := "a0: &a0 [x, x, x, x, x, x, x, x, x, x]\n"
			for i := range n {
				text += fmt.Sprintf("a%d: &a%[1]d [%sx]\n", i+1, strings.Repeat(fmt.Sprintf("*a%d, ", i), 10))
			}
			return text
		}, "aliases expand past the limit"},
	} {
		t.Run(c.name, func(t *testing.T) {
			dir := t.TempDir()
			mustWrite(t, filepath.Join(dir, c.name), c.text(c.limit))
			if code, output := run(t, "-C", dir, "read", c.name); code != 0 {
				t.Errorf("at the limit: exit %d\n%s", code, output)
			}
			mustWrite(t, filepath.Join(dir, c.name), c.text(c.limit+1))
			if code, output := run(t, "-C", dir, "read", c.name); code != 2 || !strings.Contains(output, c.refusal) {
				t.Errorf("past the limit: exit %d, want 2 and %q\n%.500s", code, c.refusal, output)
			}
		})
	}
}

func TestAnAliasOfItselfIsRefused(t *testing.T) {
	if _, err := scorefile.Read("loop.yml", []byte("a: &a [*a, *a]\n"), scorefile.Options{}); err == nil || !strings.Contains(err.Error(), "limit") {
		t.Errorf("got %v, want a limit", err)
	}
}

func TestTooManyFilesAreRefused(t *testing.T) {
	dir := t.TempDir()
	if err := demo.Build(dir); err != nil {
		t.Fatal(err)
	}
	for i := range scorefile.MaxFiles + 1 {
		mustWrite(t, filepath.Join(dir, "reviews", fmt.Sprint(i, ".md")), "")
	}
	if code, output := run(t, "-C", dir, "check"); code != 2 || !strings.Contains(output, "the limit is 10000") {
		t.Errorf("exit %d, want 2 and the limit\n%.500s", code, output)
	}
}

func TestFarTooManyDimensionsAreRefusedAndNeverCutShort(t *testing.T) {
	for name, text := range map[string]string{
		"scores.yml":  "scores:\n" + repeat(5000, "  facet_{i}x: 70\n") + "  originality: 70\n",
		"scores.json": `{"review": {"scores": {` + repeat(5000, `"facet {i}x": {"score": 70},`) + `"originality": 70}}}`,
		"scores.md":   "|Dimension|Score|\n|-|-|\n|Originality|70|\n" + repeat(5000, "|Facet {i}x|70|\n"),
		"scores.csv":  "Dimension,Score\n" + repeat(5000, "Facet {i}x,70\n") + "Originality,70\n",
	} {
		if _, err := scorefile.Read(name, []byte(text), scorefile.Options{}); err == nil || !strings.Contains(err.Error(), "limit of 200") {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
