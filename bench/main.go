// Bench times score-trajectory side by side with git on generated histories, and
// prints a Markdown table. It needs Go, git and a POSIX shell:
//
//	go run ./bench
//	go run ./bench -only 10,000 -keep /tmp/histories
package main

import (
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"time"
)

var histories = []history{
	{name: "1,000 commits", commits: 1_000},
	{name: "10,000 commits", commits: 10_000},
	{name: "100,000 commits", commits: 100_000},
	{name: "1,000 commits, 500 MB of PDFs", commits: 1_000, pdfs: 100},
	{name: "10,000 commits, one file overwritten", commits: 10_000, layout: overwritten},
	{name: "1,000 commits, 20 KB reports", commits: 1_000, layout: reports},
}

type options struct {
	only, keep, binary string
	duration           time.Duration
}

func main() {
	var o options
	flag.StringVar(&o.only, "only", "", "run only the histories whose name contains this `text`")
	flag.StringVar(&o.keep, "keep", "", "keep the histories in this `folder`, and use those that it already has")
	flag.StringVar(&o.binary, "binary", "", "time this `file` instead of a fresh build")
	flag.DurationVar(&o.duration, "time", 3*time.Second, "how long to repeat each row")
	flag.Parse()
	if err := run(o, histories, os.Stdout, os.Stderr); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(o options, histories []history, table, log io.Writer) error {
	work, err := os.MkdirTemp("", "score-trajectory-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(work)
	if o.keep == "" {
		o.keep = work
	}
	if o.binary == "" {
		fmt.Fprintln(log, "building")
		o.binary, err = build(work)
	} else {
		o.binary, err = filepath.Abs(o.binary)
	}
	if err != nil {
		return err
	}
	rows := make([][]string, len(races))
	for _, h := range histories {
		if !strings.Contains(h.name, o.only) {
			continue
		}
		fmt.Fprintln(log, h.name)
		dir, err := h.generateIn(o.keep)
		if err != nil {
			return err
		}
		for i, r := range races {
			ours, gits, err := r.run(o.binary, dir, o.duration)
			if err != nil {
				return fmt.Errorf("%s on %s: %w", r.name, h.name, err)
			}
			rows[i] = append(rows[i], row(r.name, h.name, ours, gits))
		}
	}
	return printTable(table, rows)
}

// build compiles the command as a release does.
func build(dir string) (string, error) {
	binary := filepath.Join(dir, "score-trajectory")
	cmd := exec.Command("go", "build", "-trimpath", "-ldflags=-s -w", "-o", binary, "github.com/score-trajectory/score-trajectory")
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0")
	if out, err := cmd.CombinedOutput(); err != nil {
		return "", fmt.Errorf("go build: %w\n%s", err, out)
	}
	return binary, nil
}

func row(command, history string, ours, gits cost) string {
	ms := func(d time.Duration) string { return fmt.Sprintf("%.1f ms", d.Seconds()*1000) }
	return fmt.Sprintf("| %s | %s | %s | %s | %.1f× | %.1f× | %d MB | %d MB |", command, history, ms(ours.wall), ms(gits.wall),
		ours.wall.Seconds()/gits.wall.Seconds(), ours.cpu.Seconds()/gits.cpu.Seconds(), ours.memory/1e6, gits.memory/1e6)
}

func printTable(w io.Writer, rows [][]string) error {
	version, err := exec.Command("git", "version").Output()
	if err != nil {
		return err
	}
	fmt.Fprintln(w, "| Command | History | Time | git | Ratio | CPU ratio | Memory | git's memory |")
	fmt.Fprintln(w, "|---|---|---:|---:|---:|---:|---:|---:|")
	for _, group := range rows {
		fmt.Fprintln(w, strings.Join(group, "\n"))
	}
	_, err = fmt.Fprintf(w, "\n%s/%s, %d cores, %s, %s", runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), runtime.Version(), version)
	return err
}
