package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"os/exec"
	"slices"
	"time"
)

// race sets a command against a script in which git only prints the same score files.
type race struct {
	name   string
	args   []string
	exit   int
	script string
	// right judges the answer, so that a fast wrong one is never timed.
	right func(paper) bool
}

type paper struct {
	Outcome string
	Rounds  []struct{ Commit string }
}

var races = []race{
	check("check, passing", "passing", "pass", 0),
	check("check, regression", "pr", "regression", 1),
	{
		name: "log", args: []string{"log"},
		script: `git log --first-parent --format= --raw --no-abbrev -- scores | cut -d' ' -f4 | git cat-file --batch`,
		right:  func(p paper) bool { return len(p.Rounds) == rounds && p.Rounds[0].Commit != "" },
	},
}

func check(name, branch, outcome string, exit int) race {
	return race{
		name: name, args: []string{"check", "--base", "main", "--head", branch}, exit: exit,
		script: `head=` + branch + `; base=$(git merge-base main $head)
			{ git ls-tree -r --object-only $base scores; git ls-tree -r --object-only $head scores; } | git cat-file --batch`,
		right: func(p paper) bool { return p.Outcome == outcome },
	}
}

// cost is what one run takes. Memory is the largest process's peak, in bytes.
type cost struct {
	wall, cpu time.Duration
	memory    int64
}

// run takes turns between the two sides, so that both meet the same load, and returns their medians.
func (r race) run(binary, dir string, duration time.Duration) (ours, gits cost, err error) {
	if err := r.verify(binary, dir); err != nil {
		return ours, gits, err
	}
	const fewestRuns = 5
	var ourRuns, gitRuns []cost
	for start := time.Now(); len(ourRuns) < fewestRuns || time.Since(start) < duration; {
		if ours, err = measure(command(dir, binary, r.args...), r.exit); err != nil {
			return ours, gits, err
		}
		if gits, err = measure(command(dir, "sh", "-ec", r.script), 0); err != nil {
			return ours, gits, err
		}
		ourRuns, gitRuns = append(ourRuns, ours), append(gitRuns, gits)
	}
	return medians(ourRuns), medians(gitRuns), nil
}

// verify also warms the file cache for both sides.
func (r race) verify(binary, dir string) error {
	out, _ := command(dir, binary, slices.Concat(r.args, []string{"--format", "json"})...).CombinedOutput()
	if !r.isRight(out) {
		return fmt.Errorf("the answer is wrong: %.500s", out)
	}
	if out, err := command(dir, "sh", "-ec", r.script).CombinedOutput(); err != nil || bytes.Count(out, []byte(" blob ")) < 2 {
		return fmt.Errorf("git printed no score files (it has to be 2.36 or later): %.500s", out)
	}
	return nil
}

func (r race) isRight(out []byte) bool {
	var answer struct{ Papers []paper }
	return json.Unmarshal(out, &answer) == nil && len(answer.Papers) == 1 && r.right(answer.Papers[0])
}

func measure(cmd *exec.Cmd, exit int) (cost, error) {
	start := time.Now()
	err := cmd.Run()
	wall, state := time.Since(start), cmd.ProcessState
	if state.ExitCode() != exit {
		return cost{}, cmp.Or(err, fmt.Errorf("%s passed, and should have ended with %d", cmd, exit))
	}
	return cost{wall, state.UserTime() + state.SystemTime(), peakMemory(state)}, nil
}

func medians(runs []cost) cost {
	return cost{
		wall:   median(runs, func(c cost) time.Duration { return c.wall }),
		cpu:    median(runs, func(c cost) time.Duration { return c.cpu }),
		memory: median(runs, func(c cost) int64 { return c.memory }),
	}
}

func median[T cmp.Ordered](runs []cost, of func(cost) T) T {
	slices.SortFunc(runs, func(a, b cost) int { return cmp.Compare(of(a), of(b)) })
	return of(runs[len(runs)/2])
}
