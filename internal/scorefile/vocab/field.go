package vocab

import (
	"slices"
	"strconv"
	"strings"
)

// The keys of fields, in JSON, YAML and lines such as "Review round: 2".
var (
	RoundField     = phrases(`round, review round, round number, round no, iteration, iter, 轮次, 輪次, 评审轮次, 審查輪次, 审稿轮次`)
	ScaleField     = phrases(`scale, score scale, rating scale, max score, out of, score range`)
	Topping        = phrases(`max, maximum`)
	ReviewerField  = phrases(`reviewer, reviewer id, reviewer name`)
	DimensionField = phrases(`dimension, dimension name, name, criterion, criteria, aspect, axis, lens, facet, area, category, key, label, title, metric, 维度, 維度`)
	Recommending   = phrases(`recommendation, overall recommendation, final recommendation, decision, editorial decision,
		final decision, verdict, overall verdict, decision band, 建议, 建議, 总体建议, 审稿建议, 决定, 決定, 结论, 結論`)
	// Noting is an author's own aside in a file of scores.
	Noting = phrases(`note, notes`)
	// Metadata holds fields for the map around it.
	Metadata = phrases(`meta, metadata, info, header`)
	// Reviewing holds a review for each reviewer, and RoundList one for each round.
	Reviewing = phrases(`reviews, reviewers, reviewer reports, reports, referees, judges, panel, panelists, reviewer scores,
		individual reviews, per reviewer, by reviewer, raters, 审稿人, 審稿人`)
	RoundList = phrases(`rounds, iterations, history, revisions, versions, trajectory, score history`)
	// Naming names the reviewer of an item in a list.
	Naming = phrases(`name, id, role, persona, model, agent, seat, reviewer role`)
	// Signing heads the respondents of a form.
	Signing = phrases(`name, your name, full name, 姓名`)
	// Describing tells what an issue is, and Grading how grave.
	Describing = phrases(`description, text, issue, title, summary, problem, comment, detail, details, weakness, finding, concern, message`)
	Grading    = phrases(`severity, priority, level`)
	// Descriptor heads a word for the score, which some follow with a comment.
	Descriptor = phrases(`descriptor, band, label`)
	// Judging are the keys of a score in words.
	Judging = phrases(`judgement, judgment, verdict`)
	// Rating labels the score of the dimension above it, as "Score" does.
	Rating = phrases(`judgement, judgment, verdict, grade, mark, 判定, 判断`)
	// Namesakes are statistics, and people's names too.
	Namesakes = phrases(`max, min`)
	// Soundness is a key that only a reviewer's own form has.
	Soundness = phrases(`soundness`)
	// Numbering heads a column of counts, and Defining one that explains terms.
	Numbering = phrases(`count, number, n, total, open, 数量, 數量`)
	Defining  = phrases(`definition, meaning, criteria, 定义, 定義, 含义`)

	// seated makes a person of "Panel chair", and comparing a difference of "R2 vs R1".
	seated      = phrases(`chair, member`)
	comparing   = phrases(`vs, versus, from, since, to`)
	bookkeeping = phrases(`confidence, recommendation, decision, verdict, weight, weights, threshold, delta, previous, total, mean, average`)
	derived     = phrases(`previous, delta, weighted, level`)
	topics      = phrases(`findings, questions, size, length, concerns`)
	decisions   = phrases(`accept, accepted, acceptance, reject, rejected, rejection, revision, revisions, revise, resubmit, minor, major,
		borderline, 接收, 接受, 录用, 拒, 大修, 小修, 修改`)
)

// IsBookkeeping knows the keys that are no dimension even under `scores`.
func IsBookkeeping(key string) bool {
	words := Words(Clip(key, maxLabel))
	core := slices.DeleteFunc(nameTails.without(words), HasDigit)
	return len(core) > 0 && bookkeeping.are(core[len(core)-1:]) || derived.among(words) || ReadWhen(key).Family == Rounds || len(words) > 0 && isPerson(key, words)
}

// MayBeCriterion knows a name that is a count elsewhere, and a dimension among dimensions:
// "Research questions", "Sample size", or a whole question.
func MayBeCriterion(label string) bool {
	outside, _ := Unbracket(label)
	words := Words(outside)
	if len(words) == 0 || tallyTerms.among(words) || gravity.among(words) || lesser.open(words) {
		return false
	}
	return len(words) > maxNameWords || topics.are(words[len(words)-1:]) || len(words) > 3 && Faults.are(words[len(words)-1:])
}

// ReadRecommendation is the short form of a recommendation, or "" if the text is none.
func ReadRecommendation(text string) string {
	text, _ = Unbracket(Clip(text, maxLabel))
	text = leadOf(text)
	if end := strings.IndexAny(text, ".|;,。"); end >= 0 {
		text = text[:end]
	}
	if text = strings.TrimFunc(text, func(r rune) bool { return !isAlphanumeric(r) }); len(Words(text)) > 6 || !decisions.In(text) {
		return ""
	}
	return text
}

// ReadRoundKey reads a text that is known to name a round: "2", "R2", "Round 2", "v3".
func ReadRoundKey(text string) When {
	outside, _ := Unbracket(Clip(text, maxLabel))
	lead, _, _ := strings.Cut(outside, " ")
	if n, err := strconv.ParseUint(strings.TrimSuffix(lead, ".0"), 10, 16); err == nil {
		return When{Family: Rounds, Number: int(n)}
	}
	when := ReadWhen(outside)
	if n, ok := RNumber(outside); ok && when.Family != Rounds {
		return When{Family: Rounds, Number: n}
	}
	return when
}

// ReadReviewerKey reads a cell under "Reviewer": a reviewer, or the mean or spread below them.
func ReadReviewerKey(text string) (Role, Reviewer) {
	outside, _ := Unbracket(Clip(text, maxLabel))
	_, numbered := RNumber(outside)
	switch role := ReadRowHeader(text).Role; {
	case role == Mean && !seated.In(outside), role == Delta && (!numbered || len(Words(outside)) <= 2 || strings.ContainsAny(outside, "Δ∆→") || comparing.In(outside)):
		return role, Reviewer{}
	case numbered || ReadReviewer(outside).Name != "":
	case role >= Forecast && role <= Maximum && headerRoles[role].open(headerRoles[Score].without(Words(outside))) && !reviewerWords.In(outside):
		return role, Reviewer{}
	}
	return Score, NamedReviewer(text)
}

// ReadRowHeader reads the first cell of a row whose scores stand under their dimensions.
func ReadRowHeader(text string) Header {
	h := ReadHeader(text)
	if ReadName(text).Standing == Total {
		h.Role = Mean
	}
	return h
}

// WithoutScore is the "Claude" of "Claude score (0-10)".
func WithoutScore(header string) string {
	outside, _ := Unbracket(header)
	var kept []string
	for word := range strings.FieldsSeq(outside) {
		if !nameTails.Is(word) {
			kept = append(kept, word)
		}
	}
	return strings.Join(kept, " ")
}
