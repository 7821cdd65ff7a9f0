package scorefile

import (
	"maps"
	"slices"

	"github.com/score-trajectory/score-trajectory/internal/scorefile/vocab"
	"github.com/score-trajectory/score-trajectory/internal/trajectory"
)

// ResolveDimension gives the dimension that a name stands for: one of the
// rubric's, or else the authors' own. The key is empty if the name has no words.
func ResolveDimension(name string, aliases map[string]string) trajectory.Dimension {
	return newNames(aliases).read(name).Dimension
}

// names resolves the names in one file, each once.
type names struct {
	aliases map[string]vocab.Name
	seen    map[string]*vocab.Name
}

func newNames(aliases map[string]string) names {
	n := names{aliases: map[string]vocab.Name{}, seen: map[string]*vocab.Name{}}
	for _, alias := range slices.Sorted(maps.Keys(aliases)) {
		target := vocab.ReadName(aliases[alias])
		target.Standing = max(target.Standing, vocab.Familiar)
		n.aliases[vocab.Bare(alias)] = target
	}
	return n
}

func (n names) read(text string) vocab.Name {
	if name, ok := n.seen[text]; ok {
		return *name
	}
	name := vocab.ReadName(text)
	if len(n.aliases) > 0 {
		if target, ok := n.aliases[vocab.Bare(text)]; ok {
			target.Code = name.Code
			name = target
		}
	}
	n.seen[text] = &name
	return name
}
