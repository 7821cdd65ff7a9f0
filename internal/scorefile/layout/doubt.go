package layout

import (
	"path"
	"slices"
	"strconv"
	"strings"
)

// doubt is an "r2" or a bare number in a file's name, which may be a round or a reviewer.
type doubt struct {
	mark
	digits span
	// isRound is what the path alone suggests, and beaten tells that a stronger mark numbers the round.
	isRound, beaten bool
	// leads tells that nothing comes before it in the name.
	leads bool
	// role is the rest of the name, where that says who wrote the file. seat tells that it has a known role.
	role string
	seat bool
}

func (r route) doubt(m mark, isRound, beaten bool) *doubt {
	if r.depthOf(m) < r.depth {
		return nil
	}
	d := &doubt{mark: m, isRound: isRound, beaten: beaten, leads: r.near(m.first, -1).text == ""}
	var role []string
	for i, t := range r.tokens {
		switch {
		case t.depth < r.depth:
		case i >= m.first && i <= m.last && t.digits && d.digits.to == 0:
			d.digits = t.span
		case !t.is(plainWord|summaryWord|replyWord) && !covered(r.all, i):
			role = append(role, t.text)
			d.seat = d.seat || t.is(roleWord)
		}
	}
	d.role = strings.Join(role, " ")
	return d
}

// meaning is what the numbers in the names of one folder's files are.
type meaning uint8

const (
	asTheyLook meaning = iota
	meanRounds
	meanReviewers
	meanEither
)

// settleDoubts reads each folder's doubtful numbers in the light of each other and of the files' content.
func (s *sorting) settleDoubts() {
	type key struct {
		folder string
		kind   kind
		round  ID
	}
	doubtful := filter(s.items, func(it *item) bool { return it.doubt != nil })
	if len(doubtful) == 0 {
		return
	}
	panels := s.panelSigns()
	for _, files := range groupBy(doubtful, func(it *item) key {
		if it.doubt.beaten {
			return key{it.folder(), it.doubt.kind, it.id}
		}
		return key{it.folder(), it.doubt.kind, ID{Date: it.id.Date}}
	}) {
		s.settle(newNumbering(files), panels)
	}
}

// signs tell where the files of a folder are one panel.
type signs struct {
	// folders hold a scored report by a known role, with no round in its path.
	folders map[string]bool
	// names are those of files that are reviewers in a round's own folder.
	names map[string]bool
}

func (s *sorting) panelSigns() signs {
	found := signs{map[string]bool{}, map[string]bool{}}
	for _, it := range s.items {
		switch {
		case it.doubt != nil && (it.doubt.beaten || !it.doubt.isRound) && it.namesRound() && it.id.Step+it.id.Number > 1:
			found.names[path.Base(stem(it.Path))] = true
		case it.doubt == nil && it.scored() && it.seat && !it.namesRound():
			found.folders[it.folder()] = true
		}
	}
	return found
}

func (s *sorting) settle(n numbering, panels signs) {
	meaning := n.meaning(panels)
	if meaning == meanEither {
		first, last := n.byNumber[0][0], n.byNumber[len(n.byNumber)-1][0]
		s.unclear = append(s.unclear, roundsOrReviewers(first, last, last.doubt.digits))
		return
	}
	for _, it := range n.files {
		how := it.how
		switch {
		case meaning == meanRounds:
			how.promoted = true
		case meaning == meanReviewers && (it.doubt.leads || it.doubt.role == ""):
			how.demoted = how.demoted.with(it.doubt.kind)
		case it.doubt.isRound && it.doubt.kind == byCount && len(n.byNumber) > 1 && it.scored() && !inScoresFolder(it):
			it.notice("number-read-as-round", "The number in "+it.Path+" is read as a round. To say so, or that it is a reviewer's, "+sayWhich(it.Path, it.doubt.digits)+".")
		}
		if how != it.how {
			s.reread(it, how)
		}
	}
}

// numbering is the files of one folder that have the same kind of doubtful number.
type numbering struct {
	files []*item
	// reports are the reviewers' own, with scores; byNumber groups them.
	reports  []*item
	byNumber [][]*item
}

func newNumbering(files []*item) numbering {
	n := numbering{files: files, reports: filter(files, func(it *item) bool { return it.counts() && it.voice == ownVoice })}
	n.byNumber = groupBy(n.reports, func(it *item) int { return it.doubt.number })
	return n
}

func (n numbering) meaning(panels signs) meaning {
	first := n.files[0]
	if first.doubt.beaten {
		// In round2/r2_eic.md and round2/r2_methods.md the r2 only repeats the round.
		if len(n.byNumber) == 1 && n.sharesNumber() && n.reports[0].doubt.number == first.id.Number {
			return meanRounds
		}
		return asTheyLook
	}
	if stated := n.byContent(); stated != asTheyLook {
		return stated
	}
	repeated := n.repeatsRole()
	switch {
	case n.sharesNumber() && (repeated || len(n.byNumber) == 1):
		return meanRounds
	case first.id.Date != "":
		return n.withinDay()
	case slices.ContainsFunc(n.files, func(it *item) bool { return !it.doubt.isRound && (it.doubt.seat || it.scored()) }):
		if repeated {
			return meanEither
		}
		return meanReviewers
	case slices.ContainsFunc(n.reports, func(it *item) bool { return it.doubt.role != "" }):
		return asTheyLook
	}
	return n.bare(panels)
}

// byContent goes by the rounds and reviewers that the files name.
func (n numbering) byContent() meaning {
	type claim struct{ number, round int }
	var claims []claim
	for _, it := range n.reports {
		if round, ok := it.stated(); ok {
			claims = append(claims, claim{it.doubt.number, round})
		}
	}
	numbers := len(groupBy(claims, func(c claim) int { return c.number }))
	rounds := len(groupBy(claims, func(c claim) int { return c.round }))
	switch {
	case numbers > 1 && rounds == 1:
		return meanReviewers
	case numbers > 1 && rounds == numbers:
		return meanRounds
	case len(n.byNumber) > 1 && !slices.ContainsFunc(n.reports, func(it *item) bool { return !signedWithNumber(it) }):
		return meanReviewers
	case numbers == 1 && rounds == 1 && claims[0].number == claims[0].round && claims[0].round > 1 && !n.reports[0].doubt.seat:
		return meanRounds
	}
	return asTheyLook
}

// signature is the one reviewer that a file names, or empty.
func signature(it *item) string {
	if it.scored() && len(it.newest().Reviews) == 1 {
		return it.newest().Reviews[0].Reviewer
	}
	return ""
}

func signedWithNumber(it *item) bool {
	return slices.ContainsFunc(tokenize(signature(it)), func(t token) bool { return t.text == strconv.Itoa(it.doubt.number) })
}

// sharesNumber reports whether two roles have one number.
func (n numbering) sharesNumber() bool {
	return slices.ContainsFunc(n.byNumber, func(same []*item) bool {
		return slices.ContainsFunc(same, func(it *item) bool { return it.doubt.role != same[0].doubt.role })
	})
}

// repeatsRole reports whether one role has two numbers.
func (n numbering) repeatsRole() bool {
	return slices.ContainsFunc(groupBy(n.reports, func(it *item) string { return it.doubt.role }), func(same []*item) bool {
		return same[0].doubt.role != "" && slices.ContainsFunc(same, func(it *item) bool { return it.doubt.number != same[0].doubt.number })
	})
}

// withinDay serves files of one date. Reviewers start at 1 and come in numbers; a day's later rounds do neither.
func (n numbering) withinDay() meaning {
	if len(n.reports) == 0 || slices.ContainsFunc(n.reports, func(it *item) bool { return it.doubt.role != "" || !it.datedFile }) {
		return asTheyLook
	}
	if len(n.byNumber) == 1 || !slices.ContainsFunc(n.reports, func(it *item) bool { return it.doubt.number <= 1 }) {
		return meanRounds
	}
	return asTheyLook
}

// bare serves names such as r1.md and review_2.md, which name nobody.
func (n numbering) bare(panels signs) meaning {
	first := n.files[0]
	isPanel := func(t token) bool { return t.text == "panel" || t.is(personWord) }
	isReviewer := func(it *item) bool { return panels.names[path.Base(stem(it.Path))] }
	listsPanel := func(it *item) bool { return it.scored() && len(it.newest().Reviews) > 1 }
	signatures := groupBy(n.reports, signature)
	switch {
	case slices.ContainsFunc(n.reports, listsPanel), len(n.reports) > 1 && len(signatures) == 1 && signature(n.reports[0]) != "":
		return meanRounds
	case panels.folders[first.folder()], slices.ContainsFunc(n.files, isReviewer),
		first.doubt.leads && slices.ContainsFunc(tokenize(path.Base(first.folder())), isPanel):
		return meanReviewers
	case len(n.byNumber) > 1 && first.doubt.kind == byR && n.reports[0].doubt.leads && !inScoresFolder(first):
		return meanEither
	}
	return asTheyLook
}

// inScoresFolder tells that a file is named as scores or rounds, which people do not number by reviewer.
func inScoresFolder(it *item) bool {
	return slices.ContainsFunc(tokenize(stem(it.Path)), func(t token) bool { return strings.HasPrefix(t.text, "score") || t.text == "rounds" })
}
