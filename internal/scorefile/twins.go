package scorefile

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/score-trajectory/score-trajectory/internal/scorefile/vocab"
)

// nameReviewers gives each lane the reviewer whose part of the file it stands in. A lone
// reviewer's heading names nobody: the path does that, and does it alike in every round.
func (r *reader) nameReviewers() {
	r.guessReviewers()
	distinct := map[string]bool{}
	for _, s := range r.sheets {
		owner, several := s.scope.owner(), s.hasPanel
		for _, l := range s.lanes {
			if l.Reviewer.Name == "" && l.Role != vocab.Mean && !several {
				l.Reviewer, l.keyed = owner.reviewer, owner.declared
			}
			if l.isReviewer() && (l.hasDimensions() || several) {
				distinct[l.Reviewer.Name] = true
			}
		}
	}
	for _, s := range r.sheets {
		for _, l := range s.lanes {
			if l.Role == vocab.Mean || len(distinct) < 2 && !l.keyed {
				l.Reviewer = vocab.Reviewer{}
			}
		}
	}
}

// guessReviewers takes "## Statistician" for a reviewer where it has scores and stands beside "## Reviewer 1".
func (r *reader) guessReviewers() {
	for _, s := range r.sheets {
		if owner := s.scope.owner(); owner.parent != nil && owner.scored {
			owner.parent.panel = true
		}
	}
	for _, s := range r.sheets {
		if len(s.lanes) != 1 || !s.hasDimensions() || s.scope.owner() != &nowhere {
			continue
		}
		peer := s.scope.nearest(func(s *scope) bool { return s.parent != nil && s.parent.panel })
		if title := vocab.Unnumber(peer.title); title != "" && !vocab.IsGeneral(title) && !peer.when.Stated() {
			peer.reviewer, peer.guessed = vocab.NamedReviewer(title), true
		}
	}
}

// splitTwins tells apart tables that stand for the same reviewer and round, and differ too much
// to be one review repeated. It reports whether it gave any another reviewer or round.
func (r *reader) splitTwins() (bool, error) {
	rounds, split := r.lanesByRound(), false
	for _, position := range slices.Sorted(maps.Keys(rounds)) {
		for _, twins := range twinsAmong(rounds[position]) {
			did, err := r.split(twins)
			if err != nil {
				return false, err
			}
			split = split || did
		}
	}
	return split, nil
}

// twinsAmong groups the lanes of one round by reviewer, and keeps those that rank with the group's best.
func twinsAmong(lanes []*lane) [][]*lane {
	var groups [][]*lane
	index := map[string]int{}
	hasPanel := slices.ContainsFunc(lanes, func(l *lane) bool {
		return l.isReviewer() && len(l.scores) > 0 && l.sheet.tier() == lanes[0].sheet.tier()
	})
	for _, l := range lanes {
		if len(l.scores) == 0 || l.err != nil || l.Role == vocab.Mean || hasPanel && !l.isReviewer() {
			continue
		}
		// A summary table may number the reviewers otherwise than the headings do.
		id := fmt.Sprint(l.Reviewer.Name, l.sheet.hasPanel)
		i, ok := index[id]
		if !ok {
			index[id], groups = len(groups), append(groups, []*lane{l})
			continue
		}
		best := groups[i][0]
		shared := compare(best, l).shared
		if best.sheet.tier() == l.sheet.tier() && best.sheet.prose == l.sheet.prose && shared > 0 && 2*shared >= max(len(best.scores), len(l.scores)) {
			groups[i] = append(groups[i], l)
		}
	}
	return slices.DeleteFunc(groups, func(group []*lane) bool { return len(group) < 2 })
}

func (r *reader) split(twins []*lane) (bool, error) {
	slices.SortStableFunc(twins, func(a, b *lane) int { return cmp.Compare(a.sheet.FirstLine, b.sheet.FirstLine) })
	first := twins[0]
	differs := slices.IndexFunc(twins, func(l *lane) bool { return len(compare(first, l).pairs) > 0 })
	clashes := slices.IndexFunc(twins, func(l *lane) bool {
		d := compare(first, l)
		return 3*len(d.pairs) > d.shared || l != first && l.sheet == first.sheet
	})
	homes := homesOf(twins)
	meaning := r.hint.Columns
	switch {
	case homes != nil && distinctClaims(homes):
		meaning = cmp.Or(meaning, ColumnsReviewers)
	case differs < 0 && clashes < 0, clashes < 0 && meaning == "":
		return false, nil
	case len(homes) == 2 && meaning == "" && followsOn(homes[0], homes[1]):
		if earlier := homes[0].when; earlier.Family == vocab.Rounds {
			homes[1].when, homes[1].whenLine = vocab.When{Family: vocab.Rounds, Number: earlier.Number + 1}, homes[1].line
			return true, nil
		}
		meaning = ColumnsRounds
	case len(homes) > 2 && slices.ContainsFunc(homes, isSumming):
		meaning = cmp.Or(meaning, ColumnsReviewers)
	}
	if meaning = cmp.Or(meaning, r.options.Columns); meaning == "" || homes == nil {
		return false, r.refuseTwins(first, twins[max(clashes, differs)], homes != nil)
	}
	settleTwins(twins, homes, meaning)
	return true, nil
}

// followsOn knows "Updated scores" after "Original scores" or "Round 1".
func followsOn(first, second *scope) bool {
	before := vocab.ReadWhen(first.title)
	return vocab.ReadWhen(second.title).Tense >= vocab.Current && !second.when.Counted() && !vocab.Summing.In(second.title) &&
		(first.when.Family == vocab.Rounds || before.Tense == vocab.Initial || before.Tense == vocab.Previous)
}

func (r *reader) refuseTwins(first, second *lane, separable bool) *Error {
	line, other := second.scores[0].At.Line, first.scores[0].At.Line
	if !separable {
		who := cmp.Or(first.Reviewer.Name, "the review")
		return r.refuseSheet(second.sheet, line, fmt.Sprintf("%s has two sets of scores for one round, here and on line %d", quote(who), other),
			"keep one, or tell them apart with `reviewer` or `round` columns")
	}
	return r.refuseSheet(second.sheet, line, fmt.Sprintf("these scores differ from those on line %d, and nothing says whether they are another reviewer's or another round's", other),
		`head them "Reviewer 1" or "Round 2", or `+columnsCure)
}

// homesOf finds, for each twin, the widest scope that holds no other. It is nil if two share a sheet.
func homesOf(twins []*lane) []*scope {
	holds := map[*scope]int{}
	for _, l := range twins {
		for s := range l.sheet.scope.outwards() {
			holds[s]++
		}
	}
	homes := make([]*scope, len(twins))
	for i, l := range twins {
		if homes[i] = l.sheet.scope.nearest(func(s *scope) bool { return holds[s.parent] > 1 }); holds[homes[i]] != 1 || l.sheet.hasPanel {
			return nil
		}
	}
	return homes
}

func distinctClaims(homes []*scope) bool {
	seen := map[string]bool{"": true}
	for _, home := range homes {
		if seen[home.claim.Name] {
			return false
		}
		seen[home.claim.Name] = true
	}
	return true
}

func isSumming(s *scope) bool { return vocab.Summing.In(s.title) && !vocab.Finishing.In(s.title) }

func settleTwins(twins []*lane, homes []*scope, meaning Columns) {
	taken := map[string]bool{"": true}
	for i, home := range homes {
		twins[i].Reviewer = vocab.Reviewer{}
		switch {
		case meaning == ColumnsRounds:
			home.shift = i + 1 - len(homes)
		case isSumming(home):
			twins[i].Role = vocab.Mean
		default:
			home.reviewer = cmp.Or(home.claim, vocab.NamedReviewer(vocab.Unnumber(home.title)))
			if taken[home.reviewer.Name] {
				home.reviewer = vocab.Reviewer{Name: fmt.Sprintf("Review %d", i+1)}
			}
			taken[home.reviewer.Name] = true
		}
	}
}
