package audit

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/score-trajectory/score-trajectory/internal/scorefile"
	"github.com/score-trajectory/score-trajectory/internal/trajectory"
)

const listCure = "each decision is a list entry that starts with `- version: 1`"

// Parse reads the decisions file. Its errors are *scorefile.Error.
func Parse(data []byte) (File, error) {
	list, err := document(data)
	if err != nil || list == nil {
		return File{}, err
	}
	var r reader
	var file File
	if list.Kind != yaml.SequenceNode {
		r.refuseNewer(list)
		r.fail(list, "this is not a list of decisions", listCure)
	}
	for _, node := range list.Content {
		file.Entries = append(file.Entries, r.entry(node))
	}
	if r.err != nil {
		return File{}, r.err
	}
	return file, nil
}

// document returns the top node, or nil for a file with nothing but comments.
func document(data []byte) (*yaml.Node, error) {
	if len(data) > MaxSize {
		return nil, tooLarge()
	}
	if before, _, found := bytes.Cut(append([]byte{'\n'}, data...), []byte("\n<<<<<<< ")); found {
		return nil, fault(bytes.Count(before, []byte{'\n'})+1, "a merge conflict is unresolved",
			"keep the entries of both sides, the older first, and delete the marker lines")
	}
	var top *yaml.Node
	for decoder := yaml.NewDecoder(bytes.NewReader(data)); ; {
		var doc yaml.Node
		switch err := decoder.Decode(&doc); {
		case errors.Is(err, io.EOF):
			return top, nil
		case err != nil:
			return nil, syntaxFault(err)
		case doc.Content[0].Tag == "!!null":
		case top != nil:
			return nil, fault(doc.Line, "a second YAML document starts here", "delete the `---` line")
		default:
			top = doc.Content[0]
		}
	}
}

func syntaxFault(err error) error {
	problem, line := strings.TrimPrefix(err.Error(), "yaml: "), 0
	if _, scanErr := fmt.Sscanf(problem, "line %d:", &line); scanErr == nil {
		_, problem, _ = strings.Cut(problem, ": ")
	}
	return fault(line, "this is not valid YAML ("+problem+")", "mend the line, or take the file's last good version from git")
}

func tooLarge() error {
	return fault(0, fmt.Sprintf("the decisions exceed %d MB", MaxSize>>20), "move the entries of finished papers to another file")
}

func fault(line int, problem, cure string) error {
	return &scorefile.Error{At: trajectory.Position{File: FileName, Line: line}, Problem: problem, Cure: cure}
}

// refuseNewer comes before any other look at a map, whose keys may mean nothing to this release.
func (r *reader) refuseNewer(node *yaml.Node) {
	for i := 0; node.Kind == yaml.MappingNode && i+1 < len(node.Content); i += 2 {
		if n, _ := strconv.Atoi(node.Content[i+1].Value); node.Content[i].Value == "version" && n > version {
			r.fail(node.Content[i], fmt.Sprintf("format version %d is newer than version %d, which this release reads", n, version),
				"update score-trajectory")
		}
	}
}

func (r *reader) entry(node *yaml.Node) Entry {
	r.refuseNewer(node)
	f := r.fields(node, "version", "choice", "by", "at", "reason", "paper", "baseline", "round", "falls", "restored")
	if r.required(f, "version") != strconv.Itoa(version) {
		r.fail(f.at("version"), "this is no format version", listCure)
	}
	e := Entry{Paper: r.text(f, "paper"), Baseline: r.text(f, "baseline"), Round: r.text(f, "round")}
	e.Choice = oneOf(r, f, "choice", trajectory.Choices()...)
	e.By, e.Reason = r.required(f, "by"), r.text(f, "reason")
	if r.required(f, "at") != "" && f.at("at").Decode(&e.At) != nil {
		r.fail(f.at("at"), "`at` is not a time", "write it like 2026-03-01T14:30:00Z")
	}
	for _, fall := range r.list(f, "falls") {
		e.Falls = append(e.Falls, r.fall(fall, e.Paper))
	}
	if len(e.Falls) == 0 {
		r.fail(f.at("falls"), "the decision lists no `falls`, so it covers nothing", "delete the entry and record it with `score-trajectory decide`")
	}
	if restored, ok := f.values["restored"]; ok {
		e.Restored = r.restoration(restored)
	}
	return e
}

func (r *reader) fall(node *yaml.Node, paper string) trajectory.Fall {
	f := r.fields(node, "dimension", "name", "paper", "status", "before", "after", "median")
	fall := trajectory.Fall{Paper: paper, Before: r.value(f, "before"), After: r.value(f, "after"), Median: r.value(f, "median")}
	fall.Key = trajectory.Key(r.required(f, "dimension"))
	fall.Status = oneOf(r, f, "status", trajectory.Regression, trajectory.Dropped, trajectory.NotComparable, trajectory.Repaired)
	if fall.Name = r.text(f, "name"); fall.Name == "" {
		fall.Name = defaultName(fall.Key)
	}
	if _, ok := f.values["paper"]; ok {
		fall.Paper = r.text(f, "paper")
	}
	return fall
}

func defaultName(key trajectory.Key) string {
	if d, ok := trajectory.InRubric(key); ok {
		return d.Name
	}
	return string(key)
}

func (r *reader) restoration(node *yaml.Node) *Restoration {
	f := r.fields(node, "to", "sections", "files", "dimensions")
	return &Restoration{
		To:         r.required(f, "to"),
		Sections:   texts[string](r, f, "sections"),
		Files:      texts[string](r, f, "files"),
		Dimensions: texts[trajectory.Key](r, f, "dimensions"),
	}
}
