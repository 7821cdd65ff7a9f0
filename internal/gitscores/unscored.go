package gitscores

import (
	"slices"

	"github.com/score-trajectory/score-trajectory/internal/scorefile"
	"github.com/score-trajectory/score-trajectory/internal/trajectory"
)

// listUnscored names the files without scores that are new since the tree before.
// A new round that has nothing but documents that cannot be opened is an error.
func (p *pairing) listUnscored(before Tree) error {
	known := map[string]bool{}
	for _, round := range before.Rounds {
		for _, name := range slices.Concat(round.Unscored, round.Opaque) {
			known[name] = true
		}
	}
	isKnown := func(name string) bool { return known[name] }
	for _, round := range p.head.Rounds {
		added := slices.DeleteFunc(slices.Concat(round.Unscored, round.Opaque), isKnown)
		_, existed := before.round(round.ID)
		if !existed && !counts(round) && len(round.Unscored) == 0 && len(added) > 0 && !p.SkipBroken {
			return &scorefile.Error{
				At:      trajectory.Position{File: added[0]},
				Problem: round.Label + " has only documents whose scores cannot be read",
				Cure:    "commit its scores beside it as Markdown, YAML, JSON or CSV, or list the file under `ignore` if it is no review",
			}
		}
		p.result.Unscored = append(p.result.Unscored, added...)
	}
	return nil
}
