package gitscores

import (
	"slices"
	"strings"

	"github.com/score-trajectory/score-trajectory/internal/scorefile/layout"
)

// againstBase serves a branch: its baseline is the newest round at the fork, so
// nothing that the branch does to recorded rounds can move it.
func (p *pairing) againstBase() error {
	fork, err := p.readableFork()
	if err != nil {
		return err
	}
	if err := p.listUnscored(fork); err != nil {
		return err
	}
	recorded, hasRecorded := fork.Newest()
	if err := p.settleCurrent(fork, recorded); err != nil {
		return err
	}
	p.noticeRewrites(fork)
	if err := p.traceCurrent(1); err != nil || !p.result.Fresh {
		return err
	}

	base, err := p.newerOnBase(fork, recorded)
	switch {
	case err != nil:
		return err
	case base.At != fork.At:
		p.notice("newer-on-base", "The baseline comes from the tip of "+p.span.BaseName+", which has a newer round than this branch started from.")
		return p.baselineIn(base, 1)
	case !hasRecorded:
		return p.takeBaseline(p.head, p.history, everything, false)
	case p.current.ID == recorded.ID && p.current.AddsReviewersTo(recorded.Round):
		return p.baselineIn(fork, 2)
	}
	return p.baselineIn(fork, 1)
}

// baselineIn takes the baseline from a tree of the base branch: its newest round, or the one before.
func (p *pairing) baselineIn(tree Tree, fromEnd int) error {
	h, err := p.glance(tree, fromEnd)
	if err != nil {
		return err
	}
	return p.takeBaseline(tree, h, p.pick(fromEnd), fromEnd == 1)
}

// settleCurrent decides whether the branch adds scores. A recorded round that was
// only renamed is not new, even if its new name sorts last.
func (p *pairing) settleCurrent(fork Tree, recorded layout.Round) error {
	if !p.current.SameScores(recorded.Round) {
		p.result.Fresh = true
		return nil
	}
	if p.current.ID == recorded.ID {
		return nil
	}
	if kept, ok := p.head.round(recorded.ID); ok && !kept.Quoted && kept.SameScores(recorded.Round) {
		// A new round that gives the very same scores.
		p.result.Fresh = true
		return nil
	}
	if added := addedRounds(fork, p.head); len(added) > 0 {
		p.current, p.result.Fresh = added[len(added)-1], true
		return p.refuse(p.current)
	}
	return nil
}

// addedRounds are the head's rounds that the fork has under no name. Each
// recorded round accounts for one only, since two rounds can give the same scores.
func addedRounds(fork, head Tree) []layout.Round {
	recorded := map[string]int{}
	for _, round := range fork.Rounds {
		recorded[round.Fingerprint()]++
	}
	var added []layout.Round
	for _, round := range head.Rounds {
		if !counts(round) || round.Quoted {
			continue
		}
		if scores := round.Fingerprint(); round.HasScores() && recorded[scores] > 0 {
			recorded[scores]--
		} else {
			added = append(added, round)
		}
	}
	return added
}

func hasScoresOf(tree Tree, round layout.Round) bool {
	same := func(r layout.Round) bool { return r.HasScores() && r.SameScores(round.Round) }
	if twin, ok := tree.round(round.ID); ok && same(twin) {
		return true
	}
	return slices.ContainsFunc(tree.Rounds, same)
}

// newerOnBase returns the base branch's tip if it has a newer round than the fork, and else the fork.
func (p *pairing) newerOnBase(fork Tree, recorded layout.Round) (Tree, error) {
	if p.span.Tip == fork.At || !p.current.HasScores() {
		return fork, nil
	}
	tip, err := p.At(p.span.Tip)
	if err != nil {
		return fork, err
	}
	newest, ok := tip.Newest()
	if !ok || len(newest.Errors) == 0 && (newest.SameScores(recorded.Round) || newest.SameScores(p.current.Round)) {
		// Nothing new there, or this very branch, already merged under another commit.
		return fork, nil
	}
	if !counts(recorded) || newest.Overwritten || newest.ID.Compare(recorded.ID) > 0 {
		return tip, nil
	}
	return fork, nil
}

// noticeRewrites says which recorded rounds the branch edits or deletes, and
// which older rounds it adds. None of that is judged.
func (p *pairing) noticeRewrites(fork Tree) {
	var changed, backfilled []string
	for _, was := range fork.Rounds {
		now, _ := p.head.round(was.ID)
		superseded := was.Overwritten && p.current.HasScores() || now.ID == p.current.ID && now.AddsReviewersTo(was.Round)
		if was.HasScores() && !was.Quoted && !superseded && !hasScoresOf(p.head, was) {
			changed = append(changed, was.Label)
		}
	}
	for _, now := range p.head.Rounds {
		if was, _ := fork.round(now.ID); !p.result.Fresh && now.HasScores() && !now.Quoted && !was.HasScores() && !hasScoresOf(fork, now) {
			backfilled = append(backfilled, now.Label+" ("+strings.Join(now.Files, ", ")+")")
		}
	}
	if len(changed) > 0 {
		p.notice("recorded-round-changed", "This branch edits or deletes the recorded scores of "+strings.Join(changed, ", ")+
			". The baseline still comes from "+p.span.BaseName+"; to record a new round, add it as a new file.")
	}
	if len(backfilled) > 0 {
		p.notice("older-round-added", "This branch adds "+strings.Join(backfilled, ", ")+", which sorts before "+p.current.Label+
			" and is not judged. If it is the newest round, give it a higher number.")
	}
	p.result.Rewrites = len(changed)+len(backfilled) > 0
}
