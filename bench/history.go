package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

const (
	textFiles = 300
	rounds    = 50
	// forkedAgo is how many commits main has gained since the branches left it.
	forkedAgo = 20
	pdfSize   = 5_000_000
)

// history is a paper whose every commit edits one of its text files. Its rounds
// are evenly spread up to the fork; the branches pr and passing add one more, pr with a regression.
type history struct {
	name    string
	commits int
	pdfs    int
	layout  layout
}

// generateIn makes the repository under root unless it is there, and returns its folder.
func (h history) generateIn(root string) (string, error) {
	dir := filepath.Join(root, strings.NewReplacer(",", "", " ", "-").Replace(h.name))
	if _, err := os.Stat(dir); err == nil {
		return dir, nil
	}
	partial := dir + ".partial"
	if err := errors.Join(os.RemoveAll(partial), os.MkdirAll(partial, 0o755)); err != nil {
		return "", err
	}
	stream, feed := io.Pipe()
	defer stream.Close()
	go func() {
		w := bufio.NewWriter(feed)
		h.write(w)
		feed.CloseWithError(w.Flush())
	}()
	// Repacking gives the deltas and the order of a clone. Searching PDFs for deltas would only take time.
	cmd := command(partial, "sh", "-ec", `git init -q --initial-branch=main
		git -c core.bigFileThreshold=1m fast-import --quiet
		git -c core.bigFileThreshold=1m repack -adfq
		git checkout -q main`)
	cmd.Stdin = stream
	if out, err := cmd.CombinedOutput(); err != nil {
		return "", fmt.Errorf("generating %s: %w\n%s", h.name, err, out)
	}
	return dir, os.Rename(partial, dir)
}

// command runs without the user's git settings.
func command(dir, name string, args ...string) *exec.Cmd {
	cmd := exec.Command(name, args...)
	cmd.Dir, cmd.Env = dir, []string{"PATH=" + os.Getenv("PATH"), "GIT_CONFIG_NOSYSTEM=1", "GIT_CONFIG_GLOBAL=" + os.DevNull}
	return cmd
}

// write gives the history as a stream for git fast-import.
func (h history) write(w io.Writer) {
	random := rand.NewChaCha8([32]byte{})
	fork := h.commits - 1 - forkedAgo
	round, pdfs := 0, 0
	for i := range h.commits {
		startCommit(w, "main", i)
		for file := 0; i == 0 && file < textFiles; file++ {
			editText(w, file, i)
		}
		editText(w, int(random.Uint64()%textFiles), i)
		if round < rounds && i >= round*fork/rounds {
			round++
			h.layout.write(w, round, 80)
		}
		if pdfs < h.pdfs && i >= pdfs*h.commits/h.pdfs {
			pdfs++
			fmt.Fprintf(w, "M 644 inline figures/figure-%d.pdf\ndata %d\n", pdfs%10, pdfSize)
			_, _ = io.CopyN(w, random, pdfSize) // a failed write shows when the stream is flushed
		}
	}
	h.branch(w, "pr", fork, 71)
	h.branch(w, "passing", fork, 80)
}

// branch adds three commits to the fork. The second has a round with the given Methodological Rigor.
func (h history) branch(w io.Writer, name string, fork, rigor int) {
	fmt.Fprintf(w, "reset refs/heads/%s\nfrom :%d\n", name, fork+1)
	for i := range 3 {
		startCommit(w, name, h.commits+i)
		editText(w, i, h.commits+i)
		if i == 1 {
			h.layout.write(w, rounds+1, rigor)
		}
	}
}

func startCommit(w io.Writer, branch string, i int) {
	message := fmt.Sprintf("Revise the text, step %d\n", i)
	fmt.Fprintf(w, "commit refs/heads/%s\nmark :%d\ncommitter Author <author@example.org> %d +0000\ndata %d\n%s",
		branch, i+1, 1_600_000_000+600*i, len(message), message)
}

func editText(w io.Writer, file, version int) {
	writeFile(w, fmt.Sprintf("chapter-%02d/section-%02d.tex", file/20, file%20), fmt.Sprintf("\\section{Part %d}\nDraft %d.\n", file, version))
}

func writeFile(w io.Writer, path, text string) {
	fmt.Fprintf(w, "M 644 inline %s\ndata %d\n%s\n", path, len(text), text)
}
