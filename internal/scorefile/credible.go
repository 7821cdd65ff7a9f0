package scorefile

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/score-trajectory/score-trajectory/internal/scorefile/vocab"
	"github.com/score-trajectory/score-trajectory/internal/trajectory"
)

// credible reports whether a sheet's numbers are scores at all.
func (s *sheet) credible() bool {
	if s.declared || s.prose && !s.fenced {
		return len(s.lanes) > 0
	}
	headed := s.has(func(l *lane) bool { return l.Role == vocab.Score || l.Role == vocab.Mean || l.isReviewer() })
	scoring := s.scope.announces(vocab.Scoring)
	switch {
	case s.fenced:
		return s.known >= 3 && s.has(func(l *lane) bool { return l.sum().Sign() > 0 || l.isJudged() })
	case s.known < 2 && s.rubric == 0 && s.has((*lane).measures), s.Kind == "map" && s.doubt != nil && s.rubric == 0 && s.known < 3:
		return false
	case len(s.lanes) == 1 && s.known >= 3 && s.lanes[0].sum().Equal(trajectory.Int(1)):
		return false // weights
	case !s.hasDimensions() && s.known == 0:
		return headed && s.has((*lane).hasScores) // reviewers or rounds with their overall
	case s.has(func(l *lane) bool { return l.Role == vocab.Verdict && l.isJudged() }):
		return s.rubric >= 3 && (s.labelled || scoring) || s.has((*lane).isCoded) // else a checklist
	case !headed && !scoring && s.scope.announces(vocab.Counting):
		return false
	case s.known >= 2:
		return s.rubric >= 2 || headed || scoring || s.labelled
	case s.known == 1 && s.rubric == 1 && headed, headed && s.has((*lane).averagesToItsTotal), s.labelled && s.has((*lane).meetsCriteria):
		return true
	}
	return s.labelled && (headed || scoring) && (s.known == 1 || !s.has((*lane).isJudged) || scoring) || headed && scoring && !s.has((*lane).isJudged)
}

// averagesToItsTotal knows scores by their overall, whatever their names.
func (l *lane) averagesToItsTotal() bool {
	n, _ := l.tally()
	total := totalOf(l)
	return n >= 3 && total != nil && total.name.Rank < vocab.MeanRank && l.isNear(*total)
}

// meetsCriteria knows the judgements that only reviews use.
func (l *lane) meetsCriteria() bool {
	return l.Role == vocab.Score && slices.ContainsFunc(l.entries, func(e entry) bool { return e.cell.Form == vocab.Judged && strings.Contains(e.text, "MEET") })
}

// measures knows a lane with a number that no usual scale has.
func (l *lane) measures() bool {
	return slices.ContainsFunc(l.entries, func(e entry) bool {
		return e.isDimension() && !e.cell.HasScale() && e.cell.Number.Cmp(trajectory.Int(100)) > 0
	})
}

func (l *lane) isCoded() bool {
	return slices.ContainsFunc(l.entries, func(e entry) bool { return e.name.Code != "" })
}

// isAnswer knows the authors' letter, which only quotes scores. A hint says that it has its own.
func (r *reader) isAnswer() bool {
	return r.title != nil && vocab.IsAnswer(r.title.title) && r.hint.Columns == "" && r.hint.Scale.Sign() == 0
}

// dropStrangers drops the sheets that have nothing to do with the file's best one,
// and those in doubt where the file has clearer ones.
func (r *reader) dropStrangers() error {
	best := possible
	keys := map[trajectory.Key]bool{}
	for _, s := range r.sheets {
		best = max(best, s.tier())
	}
	for _, s := range r.sheets {
		if s.tier() == best {
			maps.Copy(keys, s.keys())
		}
	}
	hasClear := slices.ContainsFunc(r.sheets, func(s *sheet) bool { return s.doubt == nil && s.tier() == best && !s.prose && s.hasDimensions() })
	panel := slices.ContainsFunc(r.sheets, func(s *sheet) bool { return s.doubt == nil && s.tier() == best && len(s.lanes) > 1 })
	var refusal *Error
	r.sheets = slices.DeleteFunc(r.sheets, func(s *sheet) bool {
		switch {
		case s.tier() < best && (s.ofSections || s.isStranger(keys)):
			if s.known >= 2 && !s.prose {
				r.passOver(s)
			}
			return true
		case s.doubt == nil:
			return false
		case !s.hasDimensions(), s.known < 2 && !s.labelled && !s.declared:
		case s.tier() < best, panel, hasClear && !s.has(func(l *lane) bool { return l.HasR }):
			r.passOver(s)
		default:
			refusal = cmp.Or(refusal, s.doubt)
		}
		return true
	})
	if refusal != nil {
		return refusal
	}
	return nil
}

func (s *sheet) keys() map[trajectory.Key]bool {
	keys := map[trajectory.Key]bool{}
	for _, l := range s.lanes {
		for _, e := range l.entries {
			if e.isDimension() && e.cell.IsScore() {
				keys[e.name.Key] = true
			}
		}
	}
	return keys
}

// isStranger reports whether most of what a sheet scores is neither in the rubric nor in the file's best sheets.
// A reviewer's own criteria, under their heading, are no strangers.
func (s *sheet) isStranger(best map[trajectory.Key]bool) bool {
	if len(s.lanes) == 1 && s.scope.owner().reviewer.Name != "" && (s.known > 0 || s.labelled) {
		return false
	}
	balance := 0
	for key := range s.keys() {
		if _, inRubric := trajectory.InRubric(key); inRubric || best[key] {
			balance++
		} else {
			balance--
		}
	}
	return balance < 0
}

func (r *reader) passOver(s *sheet) {
	if !s.used {
		s.used = true // one notice a sheet
		r.notice("scores-not-read", s.FirstLine, "This %s was not read, since the file gives its scores more clearly elsewhere. To have it count, move it to a file of its own.", s.Kind)
	}
}
