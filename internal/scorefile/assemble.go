package scorefile

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/score-trajectory/score-trajectory/internal/scorefile/vocab"
	"github.com/score-trajectory/score-trajectory/internal/trajectory"
)

// assemble turns the candidates into rounds.
func (r *reader) assemble() error {
	slices.SortStableFunc(r.sheets, func(a, b *sheet) int { return cmp.Compare(a.FirstLine, b.FirstLine) })
	for _, s := range r.sheets {
		r.settleLanes(s)
	}
	r.sheets = slices.DeleteFunc(r.sheets, func(s *sheet) bool { return !s.credible() })
	if r.isAnswer() {
		r.sheets, r.unread = nil, sightings{}
	}
	if err := r.dropStrangers(); err != nil {
		return err
	}
	r.scaleAll()
	r.nameReviewers()
	t := newTimeline(r.sheets)
	if split, err := r.splitTwins(); err != nil {
		return err
	} else if split {
		r.nameReviewers()
		t = newTimeline(r.sheets)
	}
	return r.buildRounds(t)
}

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
	n, _, _ := l.tally()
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
	clear := slices.ContainsFunc(r.sheets, func(s *sheet) bool { return s.doubt == nil && s.tier() == best && !s.prose && s.hasDimensions() })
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
		case s.tier() < best, panel, clear && !s.has(func(l *lane) bool { return l.HasR }):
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

// lanesByRound groups the lanes by position, each group the most trusted first.
func (r *reader) lanesByRound() map[int][]*lane {
	rounds := map[int][]*lane{}
	for _, s := range r.sheets {
		for _, l := range s.lanes {
			rounds[l.position] = append(rounds[l.position], l)
		}
	}
	for _, lanes := range rounds {
		slices.SortStableFunc(lanes, outranks)
	}
	return rounds
}

func (r *reader) buildRounds(t *timeline) error {
	lanes := r.lanesByRound()
	positions := r.scoredPositions(lanes, t)
	panels := map[int]*panel{}
	for _, position := range positions {
		p, err := r.seatPanel(lanes[position])
		if err != nil {
			return err
		}
		if p.hasScores() {
			panels[position] = p
		}
	}
	positions = slices.Sorted(maps.Keys(panels))
	r.attachRemarks(t, panels, positions)
	issues := r.issuesByRound(t, positions)
	for _, position := range positions {
		p := panels[position]
		round := r.describeRound(t, position, len(positions) == 1)
		round.Reviews, round.Summary, round.ScoredCommit = p.reviews(), p.summary, p.commit
		round.Files, round.P0 = []string{r.file.Path}, issues[position]
		r.file.Rounds, r.file.P0 = append(r.file.Rounds, round), round.P0
	}
	if len(positions) == 0 {
		r.file.P0 = issues[t.top]
	}
	return r.finish()
}

// scoredPositions lists the rounds to read. Beside dimensions, a history of overall scores adds
// none, and a report that only quotes earlier rounds has none.
func (r *reader) scoredPositions(lanes map[int][]*lane, t *timeline) []int {
	positions := slices.Sorted(maps.Keys(lanes))
	if slices.ContainsFunc(r.sheets, func(s *sheet) bool { return s.hasDimensions() }) {
		positions = slices.DeleteFunc(positions, func(p int) bool {
			return !slices.ContainsFunc(lanes[p], func(l *lane) bool { return l.hasDimensions() || l.err != nil })
		})
	}
	own, counted := t.positionOf(r.root)
	if n := len(positions); n > 0 && positions[n-1] < own && (!counted || t.family == vocab.Rounds) && !r.root.byField {
		r.file.NoScores = "It only quotes the scores of an earlier round."
		return nil
	}
	return positions
}

func (r *reader) finish() error {
	rounds := make([]trajectory.Round, len(r.file.Rounds))
	for i, round := range r.file.Rounds {
		rounds[i] = round.Round
	}
	dimensions := slices.DeleteFunc(trajectory.DimensionsOf(rounds...), func(d trajectory.Dimension) bool { return d.Key == trajectory.Overall })
	if len(dimensions) > MaxDimensions {
		return r.tooManyDimensions(0)
	}
	if err := r.refuseUnread(dimensions); err != nil {
		return err
	}
	for _, s := range r.sheets {
		if s.Scale != "" {
			r.file.Sources = append(r.file.Sources, s.Source)
		}
	}
	if len(r.file.Rounds) == 0 && r.file.NoScores == "" {
		r.file.NoScores = r.whyNoScores()
	}
	return nil
}
