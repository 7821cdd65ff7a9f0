package vocab

import "strings"

// What a heading says about the text under it.
var (
	// Scoring announces scores.
	Scoring = phrases(`score, scores, scoring, scorecard, rating, ratings, rubric, judgements, judgments, marks, grades,
		评分, 評分, 得分, 打分, 分数, 分數`)
	// Summing announces what a panel says together.
	Summing = phrases(`consensus, synthesis, aggregate, aggregated, average, averages, mean, combined, consolidated, panel,
		editorial decision, decision letter, final, meta review, matrix, roadmap, cross reviewer, 综合, 綜合, 汇总, 彙總, 平均, 共识, 共識, 编辑决定`)
	// Pooling calls scores a panel's mean outright.
	Pooling = phrases(`consensus, aggregate, aggregated, average, averaged, averages, avg, mean, median, combined, consolidated, panel,
		synthesis, synthesized, 汇总, 彙總, 平均, 共识, 共識`)
	// Progressing announces several rounds side by side, and Comparing several reviewers.
	Progressing = phrases(`trajectory, progress, progression, evolution, history, trend, vs round, across rounds, by round, per round, round over round`)
	Comparing   = phrases(`by reviewer, per reviewer, across reviewers, cross reviewer, reviewer scores, reviewers scores`)
	// Finishing can announce a panel's result or the last of several rounds.
	Finishing = phrases(`final, 最终, 最終`)
	// imagining announces scores that nobody gave to this paper as it is.
	imagining = phrases(`projected, projection, projections, expected score, expected scores, expected post, predicted score,
		predicted scores, forecast, target score, target scores, score targets, hypothetical, if addressed, if fixed, if all,
		estimated score after, estimated scores after, estimated post, potential score, potential scores, score potential,
		scoring plan, contract paraphrase, output format, score template, scoring template, example output, example scores,
		scoring guide, 预期得分, 预期评分, 预期分数, 预计得分, 预估, 預估, 目标分, 评分标准`)
	// Planning announces what the authors should do next.
	Planning = phrases(`priority, priorities, roadmap, plan, next steps, action items, to do, todo, to reach, path to, how to,
		suggested, suggestions, recommended, recommendations, 建议, 建議, 路线, 路径, 计划, 計畫`)
	// Counting announces counts, which can look like scores.
	Counting = phrases(`issues, issue count, findings, counts, count, comments by, distribution, tally, 问题数, 问题统计`)
	// Praising announces strengths, which are no comment on a fall.
	Praising = phrases(`strengths, 优点, 優點, 亮点`)
	// answering opens the title of the authors' letter.
	answering = phrases(`response to, responses to, reply to, replies to, rebuttal, author response, authors response,
		author s response, response letter, point by point, cover letter, 回复审稿, 审稿意见回复, 回覆審稿, 答复`)
	// Deciding announces the verdict, where a bare "Score" is the overall.
	Deciding = phrases(`recommendation, decision, verdict, summary, conclusion, overall, assessment, review, report, 结论, 結論, 总评, 决定, 建议`)

	// referring marks a heading that talks about a reviewer or round, and is not theirs.
	referring = phrases(`response, responses, reply, vs, versus, compared, comparison, since, from, against, relative,
		disagreement, disagreements, agreement, questions, question, issues, issue, concerns, items, resolution, status,
		verification, follow up, addressed, fixes, changes, change, delta, progress, next, plan, to, configuration, 对比, 對比, 比较, 回复, 问题, 問題`)
	reporting = phrases(`review, reviews, report, scores, score, assessment, evaluation, 评审, 評審, 审查, 審查, 报告, 意见`)
	quoting   = phrases(`previous, prior, last round, earlier, before revision, pre revision, 上轮, 上輪, 上一轮, 上一輪, 修改前`)
	beginning = phrases(`initial review, initial scores, original review, original scores, first review, 初审, 初審`)
	again     = phrases(`re review, rereview, second review, 复审, 複審`)
)

// IsImagined knows a heading over forecasts, examples or weights.
func IsImagined(heading string) bool {
	if (estimates.In(heading) || Forecast.Mentions(heading)) && afterwards.In(heading) {
		return true
	}
	heading, _ = Unbracket(heading)
	return imagining.In(heading) && !alsoScores.In(heading) || len(Words(heading)) <= 3 && weighing.In(heading) && !Scoring.Is(strings.Fields(heading)[0])
}

var (
	weighing   = phrases(`weights, weighting, thresholds, targets`)
	afterwards = phrases(`after revision, after revisions, after fixes, post revision, 修改后, 修订后`)
)

// IsGeneral knows a heading that belongs to the report as a whole: "Scores", "Summary", "Decision".
func IsGeneral(heading string) bool {
	return Scoring.In(heading) || Summing.In(heading) || Deciding.In(heading) || Dimension.Mentions(heading)
}

// HeadingReviewer finds the reviewer whose report a heading opens.
func HeadingReviewer(text string) Reviewer {
	if len(text) > maxLabel {
		return Reviewer{}
	}
	text = Unnumber(Narrow(text))
	lead := leadOf(text)
	reviewer := ReadReviewer(lead)
	if _, numbered := RNumber(lead); reviewer.Name != "" || numbered || reporting.In(lead) || ReviewerKey.Names(lead) || len(Words(lead)) <= 2 && HasDigit(lead) {
		reviewer = wholeReviewer(text, lead, reviewer)
	}
	if reviewer.Name == "" && reporting.In(lead) && len(Words(lead)) <= 3 {
		if specialty := seatAmong(specialties, Words(lead)); specialty != "" && !Scoring.In(lead) && ReadName(lead).Standing != Rubric {
			reviewer = Reviewer{Name: specialty, Seat: specialty}
		}
	}
	outside, _ := Unbracket(lead)
	pooled := Pooling.In(text) && Scoring.In(outside) && ReadReviewer(outside).Name == "" // "Scores (mean of EIC and R1)"
	if referring.In(outside) || len(Words(outside)) > 8 || pooled {
		return Reviewer{}
	}
	return reviewer
}

// wholeReviewer lets the rest of a heading add to its lead: "Reviewer 1: Editor-in-Chief", "R2: Domain".
func wholeReviewer(text, lead string, inLead Reviewer) Reviewer {
	rest, _ := Unbracket(text[len(lead):])
	const longestRole = 4
	role := leadOf(strings.TrimLeft(rest, ":—–- "))
	if inLead.Name == "" && (len(Words(role)) > longestRole || referring.In(role)) {
		return Reviewer{} // "R1: explain the method" is a request
	}
	if whole := ReadReviewer(lead + " " + role); whole.Name != "" {
		return whole
	}
	if specialty := seatAmong(specialties, Words(role)); inLead.Name == "" && specialty != "" && reporting.In(lead) && HasDigit(lead) && !ReadWhen(lead).Counted() {
		return Reviewer{Name: specialty, Seat: specialty} // "Review 2: Methodology"
	}
	return inLead
}

// leadOf is a heading up to its first colon or dash outside brackets.
func leadOf(text string) string {
	for _, cut := range Separators(text) {
		return text[:cut.Start]
	}
	return text
}

// HeadingWhen finds the round that a heading opens. "Changes since Round 1" opens none.
func HeadingWhen(text string) When {
	if len(text) > maxLabel {
		return When{}
	}
	if text = Narrow(text); strings.ContainsAny(text, `"“《`) {
		text = quoted().ReplaceAllString(text, "")
	}
	when := ReadWhen(text)
	if !when.Stated() {
		return when
	}
	outside, remarks := Unbracket(text)
	when.Family, when.Number, when.Tense = Uncounted, 0, Timeless
	for _, part := range append([]string{leadOf(outside), outside}, remarks...) {
		if referring.In(part) {
			break
		}
		if w := ReadWhen(part); w.Family != Uncounted && w.Family != Stages && (when.Family == Uncounted || w.Family < when.Family) {
			when.Family, when.Number = w.Family, w.Number
		}
	}
	switch lead := leadOf(outside); {
	case referring.In(lead) || strings.Contains(strings.ToLower(lead), " and "):
	case quoting.In(lead) && (reporting.In(lead) || roundWords.In(lead) || len(Words(lead)) == 1):
		when.Tense = Previous
	case beginning.In(lead):
		when.Tense = Initial
	case again.In(lead):
		when.Tense = Revised
	}
	return when
}

// Cut is where a separator stands in a text.
type Cut struct{ Start, End int }

// Separators finds the colons, dashes and equals signs outside brackets, in the part of a line that can be a name.
func Separators(text string) []Cut {
	var cuts []Cut
	depth := 0
	text = Clip(text, maxLabel)
	for i, r := range text {
		switch {
		case r == '(' || r == '[':
			depth++
		case r == ')' || r == ']':
			depth = max(depth-1, 0)
		case depth > 0:
		case r == ':' || r == '=' || r == '≈' || r == '—' || r == '\t',
			(r == '–' || r == '-') && i > 0 && text[i-1] == ' ' && !strings.HasPrefix(text[i:], "->") && !isRange(text[i:]):
			cuts = append(cuts, Cut{i, i + len(string(r))})
		}
	}
	return cuts
}

// WithoutValue is the "Previous round" of "Previous round: 55/100".
func WithoutValue(title string) (subject string, valued bool) {
	title = Narrow(title)
	for _, cut := range Separators(title) {
		if subject = title[:cut.Start]; !RoundField.Is(subject) && ReadCell(title[cut.End:]).Form == Numeric {
			return subject, true
		}
	}
	return title, false
}

// IsRoundName knows a text that is a round's name and no more: "Round 2".
func IsRoundName(text string) bool {
	outside, _ := Unbracket(text)
	return ReadWhen(outside).Counted() && len(Words(outside)) <= 2
}

// IsAnswer knows the title of the authors' letter, and not that of a review of it.
func IsAnswer(title string) bool { return answering.Opens(title) && !assessing.In(title) }

var (
	assessing = phrases(`assessment, evaluation, verification, audit`)
	// quoted is the manuscript's own title within a report's.
	quoted = pattern(`"[^"]*"|“[^”]*”|《[^》]*》`)
	// alsoScores follows the name of a rubric that has been filled in.
	alsoScores = phrases(`and scores, and results, 与得分, 及得分, 与结果, 與得分`)
)
