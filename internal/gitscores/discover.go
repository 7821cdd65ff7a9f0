package gitscores

import (
	"errors"
	"path"
	"slices"

	"github.com/score-trajectory/score-trajectory/internal/gitscores/gitrepo"
	"github.com/score-trajectory/score-trajectory/internal/scorefile"
	"github.com/score-trajectory/score-trajectory/internal/scorefile/layout"
	"github.com/score-trajectory/score-trajectory/internal/trajectory"
)

// Discover lists the score files anywhere in a tree, whatever the reader's globs say.
func (r *Reader) Discover(at gitrepo.ID, ignore []string) ([]string, error) {
	entries, err := r.candidates(at, ignore)
	if err != nil {
		return nil, err
	}
	return r.scoreFiles(entries)
}

// DiscoverAdded is Discover for the files whose path and content an earlier tree lacks.
func (r *Reader) DiscoverAdded(since, at gitrepo.ID, ignore []string) ([]string, error) {
	before, err := r.candidates(since, ignore)
	if err != nil {
		return nil, err
	}
	entries, err := r.candidates(at, ignore)
	if err != nil {
		return nil, err
	}
	paths, blobs := map[string]bool{}, map[gitrepo.ID]bool{}
	for _, entry := range before {
		paths[entry.Path], blobs[entry.Blob] = true, true
	}
	return r.scoreFiles(slices.DeleteFunc(entries, func(e gitrepo.Entry) bool { return paths[e.Path] || blobs[e.Blob] }))
}

func (r *Reader) candidates(at gitrepo.ID, ignore []string) ([]gitrepo.Entry, error) {
	everywhere, err := layout.NewMatcher([]string{"**"}, ignore)
	if err != nil {
		return nil, err
	}
	return r.repo.Files(at, likely{everywhere})
}

func (r *Reader) scoreFiles(entries []gitrepo.Entry) ([]string, error) {
	var paths []string
	for _, entry := range entries {
		if entry.Kind != gitrepo.Regular {
			continue
		}
		input, err := r.parse(entry.Path, entry)
		if err != nil {
			return nil, err
		}
		if isScoreFile(input) {
			paths = append(paths, entry.Path)
		}
	}
	return paths, nil
}

type likely struct{ *layout.Matcher }

func (l likely) Dir(name string) bool { return layout.LikelyFolder(name) && l.Matcher.Dir(name) }

func (l likely) File(name string) bool {
	return scorefile.Readable(name) && layout.Likely(name) && l.Matcher.File(name)
}

// isScoreFile is stricter than reading is: away from the globs, any table of
// numbers could pass for an author's own dimensions.
func isScoreFile(input layout.Input) bool {
	if fault, ok := errors.AsType[*scorefile.Error](input.Err); ok {
		return fault.Scored
	}
	return slices.ContainsFunc(input.File.Rounds, func(round scorefile.Round) bool {
		known := 0
		for _, d := range round.Dimensions() {
			if _, ok := trajectory.InRubric(d.Key); ok {
				known++
			}
		}
		return known >= 2 || known == 1 && len(round.Dimensions()) > 2 && path.Ext(input.File.Path) != ".csv"
	})
}
