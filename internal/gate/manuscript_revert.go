package gate

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/score-trajectory/score-trajectory/internal/audit"
	"github.com/score-trajectory/score-trajectory/internal/gitscores/gitrepo"
	"github.com/score-trajectory/score-trajectory/internal/manuscript"
	"github.com/score-trajectory/score-trajectory/internal/report"
	"github.com/score-trajectory/score-trajectory/internal/trajectory"
)

// RevertRequest says what to restore. With no sections, files or dimensions, it
// is what the comments on all regressed dimensions name.
type RevertRequest struct {
	Sections, Files []string
	// Dimensions are rows of the paper's checkpoint.
	Dimensions []trajectory.Row
	// To is a revision to take the text from, in place of the baseline's.
	To string
}

// Reversion is what a revert would do. Nothing has been written.
type Reversion struct {
	Edits    []manuscript.Edit
	Warnings []string
	// Uncommitted are the files among the Edits that hold work of which git has no copy.
	Uncommitted []string
	// From is the commit that the text comes from, and Round the round that scored it, if known.
	From  gitrepo.ID
	Round string
	// Restored are the sections and files that change now; Kept have that text already.
	Restored, Kept []string
	// Note is for the decisions file. It is nil if that has it already, or there is no checkpoint.
	Note *audit.Restoration
}

// reverter plans one revert.
type reverter struct {
	*texts
	paper report.Paper
	// now compares the text to go back to with the working tree.
	now  *manuscript.Diff
	plan Reversion
}

// Revert plans the restoration of one of the report's papers, by its index.
func (r Result) Revert(paper int, request RevertRequest) (Reversion, error) {
	v := &reverter{texts: r.jobs[paper].texts(), paper: r.Report.Papers[paper]}
	rows := request.Dimensions
	if len(rows) == 0 {
		rows = v.paper.Checkpoint()
	}
	var err error
	if err = v.chooseText(request.To, rows); err != nil {
		return Reversion{}, err
	}
	if v.now, err = v.compare(v.plan.From, v.span.Head); err != nil {
		return Reversion{}, err
	}
	names := request.Sections
	if len(request.Dimensions) > 0 || len(names)+len(request.Files) == 0 {
		named, err := v.named(rows)
		if err != nil {
			return Reversion{}, err
		}
		names = slices.Concat(names, named)
	}
	if err := v.restore(names, request); err != nil {
		return Reversion{}, err
	}
	v.plan.Uncommitted, err = v.uncommitted()
	return v.plan, err
}

func (v *reverter) warn(format string, args ...any) {
	v.plan.Warnings = append(v.plan.Warnings, fmt.Sprintf(format, args...))
}

func (v *reverter) chooseText(to string, rows []trajectory.Row) (err error) {
	if to != "" {
		if v.plan.From, err = v.repo.Resolve(to); err != nil || len(rows) == 0 || !v.settings.RequireRestore {
			return err
		}
	} else if !v.pair.Current.HasScores() && !v.pair.Baseline.HasScores() {
		return errors.New("there is no round of scores, so there is no baseline text; name the version to go back to with --to")
	}
	baseline, err := v.baseline(rows)
	if err != nil {
		return err
	}
	if to == "" {
		v.plan.From, v.plan.Round = baseline.commit, baseline.round.Label
		return v.doubt(baseline)
	}
	trusted, err := v.trusted(v.plan.From, baseline)
	if !trusted {
		v.warn("%s is part of the revision, so this does not satisfy `require_restore`, which wants the text of %s or earlier.", to, baseline.round.Label)
	}
	return err
}

// doubt warns where the baseline's commit may not hold the text that was scored.
func (v *reverter) doubt(baseline baselineText) error {
	if baseline.doubt != "" {
		v.warn("%s", baseline.doubt)
	}
	commit, err := v.repo.Commit(baseline.commit)
	if err != nil || baseline.named || len(commit.Parents) == 0 {
		return err
	}
	parent := commit.Parents[0]
	before, err := v.at(parent)
	if errors.Is(err, gitrepo.ErrMissing) || err == nil && len(before.Files()) == 0 {
		return nil
	}
	changed, _, err := v.changedManuscript(parent, commit.ID)
	if len(changed) > 0 {
		short := report.ShortCommit(string(parent))
		v.warn("The commit that brought %s (%s) also changed %s. If those were fixes made after the review, "+
			"the text that was scored is its parent's, %s: use --to %s.",
			baseline.round.Label, report.ShortCommit(string(commit.ID)), report.List(changed, 3), short, short)
	}
	return err
}

// search tries versions of the revised text until one serves. The reviewed one
// is first: section numbers are the reviewers', and mean the same on a second run.
func (v *reverter) search(serves func(*manuscript.Diff) bool) (bool, error) {
	reviewed := gitrepo.ID(v.pair.Current.Commit)
	if named := v.pair.Current.ScoredCommit; named != "" {
		commit, _, err := v.resolve(named)
		if reviewed = cmp.Or(commit, reviewed); err != nil {
			return false, err
		}
	}
	if reviewed != "" && reviewed != v.plan.From {
		if diff, err := v.compare(v.plan.From, reviewed); err != nil || serves(diff) {
			return err == nil, err
		}
	}
	for revision, err := range v.revisions(v.plan.From, claim{}) {
		if err != nil {
			return false, err
		}
		if diff, err := v.compare(v.plan.From, revision); err != nil || serves(diff) {
			return err == nil, err
		}
	}
	return false, nil
}

// named finds the changed sections that the comments on some dimensions name.
func (v *reverter) named(rows []trajectory.Row) ([]string, error) {
	var names, dimensions []string
	found, err := v.search(func(diff *manuscript.Diff) bool {
		names = diff.Named(commentsOn(rows))
		return len(names) > 0
	})
	if found || err != nil {
		return names, err
	}
	for _, row := range rows {
		dimensions = append(dimensions, row.Name)
	}
	problem := "nothing has regressed"
	if len(rows) > 0 {
		problem = "the reviewers' comments on " + report.List(dimensions, 3) + " name no section that changed"
	}
	var list strings.Builder
	for _, change := range v.now.Changes(nil) {
		fmt.Fprintf(&list, "\n  %s  (%s, %s)", change.Title, change.At, change.Kind)
	}
	if list.Len() == 0 {
		return nil, fmt.Errorf("%s, and no section differs from %s; pick another version with --to, or a whole file with --file",
			problem, report.ShortCommit(string(v.plan.From)))
	}
	return nil, fmt.Errorf("%s; choose with --section from those that did change:%s", problem, list.String())
}

// follow gives a section's name in the working tree, which is empty for an added
// one that is gone again, and the name to note.
func (v *reverter) follow(name string) (present, noted string, err error) {
	if _, err = v.now.Name(name); err != nil && !errors.Is(err, manuscript.ErrUnknownSection) {
		return "", "", err
	}
	unknown := err
	found, err := v.search(func(diff *manuscript.Diff) bool {
		var err error
		if present, err = diff.Follow(name, v.now); err == nil {
			noted, _ = diff.Name(name)
		}
		return err == nil
	})
	if !found {
		return "", "", cmp.Or(err, unknown)
	}
	if present != "" && v.now.Progress(present, v.now) == manuscript.Pending {
		noted = present
	}
	return present, noted, nil
}

func (v *reverter) restore(names []string, request RevertRequest) error {
	asked := manuscript.Request{Files: request.Files}
	var claims []claim
	for _, name := range names {
		present, noted, err := v.follow(name)
		if err != nil {
			return err
		}
		if present != "" {
			asked.Sections = append(asked.Sections, present)
		}
		claims = append(claims, claim{noted, false, string(v.plan.From)})
	}
	for _, name := range request.Files {
		claims = append(claims, claim{name, true, string(v.plan.From)})
	}
	plan, err := v.now.Restore(asked)
	if err != nil {
		return err
	}
	v.plan.Edits, v.plan.Warnings = plan.Edits, append(v.plan.Warnings, plan.Warnings...)
	return v.note(claims, request.Dimensions)
}

// note keeps for the decisions file what the revision had changed, whether it is restored now or was before.
func (v *reverter) note(claims []claim, rows []trajectory.Row) error {
	note := &audit.Restoration{To: string(v.plan.From)}
	for i, c := range claims {
		if slices.Contains(claims[:i], c) {
			continue
		}
		progress, err := v.progress(c, v.plan.From)
		if err != nil {
			return err
		}
		if progress == manuscript.Pending {
			v.plan.Restored = append(v.plan.Restored, c.name)
		} else {
			v.plan.Kept = append(v.plan.Kept, c.name)
		}
		switch {
		case progress < manuscript.Pending:
		case c.isFile:
			note.Files = append(note.Files, c.name)
		default:
			note.Sections = append(note.Sections, c.name)
		}
	}
	if len(rows) == 0 {
		rows = v.paper.Checkpoint()
	}
	for _, row := range rows {
		note.Dimensions = append(note.Dimensions, row.Key)
	}
	if len(rows) > 0 && len(note.Sections)+len(note.Files) > 0 && !v.noted(note) {
		v.plan.Note = note
	}
	return nil
}

// noted reports whether Revert is the decision that stands, and the file has all of a note.
func (v *reverter) noted(note *audit.Restoration) bool {
	if !v.paper.Chose(trajectory.Revert) {
		return false
	}
	claims := claimsOf(v.ledger.head, v.paper)
	for i, name := range slices.Concat(note.Sections, note.Files) {
		if !slices.Contains(claims, claim{name, i >= len(note.Sections), note.To}) {
			return false
		}
	}
	return !slices.ContainsFunc(note.Dimensions, func(key trajectory.Key) bool {
		return !slices.ContainsFunc(v.ledger.head, func(e audit.Entry) bool {
			return restores(e, v.paper) && slices.Contains(e.Restored.Dimensions, key)
		})
	})
}
