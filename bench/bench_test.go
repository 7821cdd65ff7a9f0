//go:build unix

package main

import (
	"bytes"
	"cmp"
	"flag"
	"io"
	"slices"
	"testing"

	"github.com/score-trajectory/score-trajectory/internal/cli"
)

var keep = flag.String("keep", "", "keep the histories in this `folder`, and use those that it already has")

// BenchmarkCommands runs the races' commands in this process, for -cpuprofile and -memprofile.
func BenchmarkCommands(b *testing.B) {
	root := cmp.Or(*keep, b.TempDir())
	for _, r := range races {
		for _, h := range histories {
			b.Run(r.name+"/"+h.name, func(b *testing.B) {
				dir, err := h.generateIn(root)
				if err != nil {
					b.Fatal(err)
				}
				b.ReportAllocs()
				for b.Loop() {
					if exit := r.inProcess(b, dir, io.Discard); exit != r.exit {
						b.Fatalf("exit code %d, want %d", exit, r.exit)
					}
				}
			})
		}
	}
}

func (r race) inProcess(t testing.TB, dir string, stdout io.Writer, flags ...string) int {
	args := slices.Concat([]string{"score-trajectory", "-C", dir}, r.args, flags)
	return cli.Run(t.Context(), cli.Env{Args: args, Stdout: stdout, Stderr: t.Output(), Getenv: func(string) string { return "" }})
}

func TestEveryLayoutGivesTheExpectedAnswers(t *testing.T) {
	for _, l := range []layout{filePerRound, overwritten, reports} {
		dir, err := history{name: "small", commits: 120, layout: l}.generateIn(t.TempDir())
		if err != nil {
			t.Fatal(err)
		}
		for _, r := range races {
			var out bytes.Buffer
			if exit := r.inProcess(t, dir, &out, "--format", "json"); exit != r.exit || !r.isRight(out.Bytes()) {
				t.Errorf("%s on layout %d: exit code %d, and %.500s", r.name, l, exit, &out)
			}
		}
	}
}
