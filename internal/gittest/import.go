package gittest

import (
	"fmt"
	"maps"
	"os/exec"
	"slices"
	"strings"
	"time"
)

// Imported is a commit for Import.
type Imported struct {
	Message string
	// Parents are places in the list given to Import.
	Parents []int
	// Files are laid over those of the first parent. An empty one is deleted.
	Files Files
	// When defaults to the repository's clock.
	When time.Time
}

// Import makes many commits at once, on no branch, and returns their ids.
func (r *Repo) Import(commits []Imported) []string {
	r.t.Helper()
	var stream strings.Builder
	for i, c := range commits {
		if c.When.IsZero() {
			c.When, r.Clock = r.Clock, r.Clock.Add(time.Minute)
		}
		fmt.Fprintf(&stream, "reset refs/import\ncommit refs/import\nmark :%d\ncommitter Author <author@example.org> %d +0000\ndata %d\n%s\n",
			i+1, c.When.Unix(), len(c.Message), c.Message)
		verb := "from"
		for _, parent := range c.Parents {
			fmt.Fprintf(&stream, "%s :%d\n", verb, parent+1)
			verb = "merge"
		}
		for _, path := range slices.Sorted(maps.Keys(c.Files)) {
			if text := c.Files[path]; text == "" {
				fmt.Fprintf(&stream, "D %s\n", path)
			} else {
				fmt.Fprintf(&stream, "M 644 inline %s\ndata %d\n%s\n", path, len(text), text)
			}
		}
		fmt.Fprintf(&stream, "\nget-mark :%d\n", i+1)
	}
	stream.WriteString("reset refs/import\n")
	cmd := exec.Command("git", "-c", "fastimport.unpackLimit=0", "fast-import", "--quiet")
	cmd.Dir, cmd.Env, cmd.Stdin = r.Dir, Env(r.Clock), strings.NewReader(stream.String())
	out, err := cmd.CombinedOutput()
	if err != nil {
		r.t.Fatalf("git fast-import: %v\n%s", err, out)
	}
	return strings.Fields(string(out))
}
