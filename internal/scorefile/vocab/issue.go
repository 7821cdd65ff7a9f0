package vocab

import (
	"slices"
	"strconv"
	"strings"
)

var (
	// P0 issues are headed by a word of gravity, and otherwise only by issueWords.
	gravity    = phrases(`p0, priority 0, critical, blocker, blockers, blocking, 致命, 阻断, 阻塞, 严重, 嚴重`)
	issueWords = phrases(`issue, issues, finding, findings, item, items, concern, concerns, problem, problems, flaw, flaws,
		weakness, weaknesses, revision, revisions, fix, fixes, error, errors, defects, gaps, must, required, open, remaining,
		unresolved, outstanding, new, top, count, number, of, total, num, n, level, severity, priority, list, devil, s, the, in full,
		advocate, da, publication, submission, acceptance, hard, 问题, 問題, 缺陷, 级, 級, 项, 必须修改, 必须, 数量, 数, 个, 個, 条, 條, 级别, 級別, 等级`)
	lesser = phrases(`p1, p2, p3, major, minor, non, not, no`)

	// Closed says that an issue is no longer open.
	Closed = phrases(`resolved, fixed, addressed, closed, done, cleared, withdrawn, dismissed, verified, 已解决, 已解決, 已修复, 已修復, 已关闭`)
	// Yes answers a column headed "Resolved?".
	Yes = phrases(`yes, y, 是`)
	// reopening takes a Closed back.
	reopening = phrases(`not, partially, partly, partial, un, be, until, unless, 未, 部分`)
	none      = phrases(`none, nil, n/a, nothing, zero, 0, no critical, no p0, no blocking, no blockers, no issues, no open,
		no new, no remaining, no finding, no findings, no such, there are no, there is no, i found no, i find no,
		i did not find, i do not find, i identified no, i have no, no fatal, not applicable, 无, 無, 没有, 沒有, 未发现, 未發現`)

	// Faults are the keys and headings under which weaknesses are listed.
	Faults = phrases(`weaknesses, weakness, issues, findings, concerns, problems, comments, flaws, items, roadmap`)
	// IssueField are the labels within an issue that are names of dimensions too.
	IssueField = phrases(`impact, evidence, method, 证据, 證據, 方法`)
	// Typing are the fields that say which dimension a weakness bears on.
	Typing = phrases(`type, dimension, category, criterion, axis, affected dimension, 维度, 維度, 类型, 類型`)

	issueTag = pattern(`(?i)^(?:p0(?:[-.]?\d{1,3}|[a-h])\b|(?:[a-z]{0,3}-?\d{1,3}[.:]?\s*)?[\[(]\s*(?:p0|critical)\s*(?:(?:[–—/:,]|--|- )[^\])]{1,24})?[\])])|[\[(]\s*(?:severity:\s*)?(?:p0|critical)\s*[\])]\s*$|\s[—–]\s*critical$`)
)

// HeadsP0 reports whether a heading or key says that P0 issues follow, and nothing else:
// "P0 (blocking)", "Critical issues", "blockers". "Critical appraisal" does not.
func HeadsP0(text string) bool {
	if len(text) > maxLabel {
		return false
	}
	outside, remarks := Unbracket(Unnumber(text))
	words := Words(outside)
	if !gravity.among(words) {
		// "Must fix (P0)"
		return len(remarks) == 1 && gravity.are(Words(remarks[0])) && len(words) > 0 && len(issueWords.without(words)) == 0
	}
	rest := slices.DeleteFunc(issueWords.without(gravity.without(words)), func(w string) bool { return strings.Trim(w, "0123456789") == "" })
	return len(rest) == 0 && !IsClosed(strings.Join(remarks, " "))
}

// SplitP0 reads "P0: the datum shift" and "Critical issues: 2", and returns what follows the colon or dash.
func SplitP0(text string) (rest string, ok bool) {
	text = Narrow(text)
	for _, cut := range Separators(text) {
		return strings.TrimSpace(text[cut.End:]), HeadsP0(text[:cut.Start])
	}
	return "", false
}

// GlossesP0 reports whether a text only explains the heading before it: the "must fix" of "P0: must fix".
func GlossesP0(text string) bool {
	return HeadsP0("P0 "+text) || glosses.Opens(text)
}

var glosses = phrases(`must, required, blocks, blocking, before, mandatory, essential, do first, 必须, 必須, 投稿前`)

// TaggedP0 reports whether an issue's title carries its own mark: "P0-1 …", "[critical] …".
func TaggedP0(text string) bool {
	text = Narrow(Clip(text, maxLabel))
	if !containsAny(text, "[", "(", "0", "—", "–") {
		return false
	}
	return issueTag().MatchString(strings.TrimLeftFunc(text, isOrnament))
}

// IsGrave reports whether a severity or priority is that of a P0 issue.
func IsGrave(severity string) bool {
	outside, _ := Unbracket(Clip(severity, maxLabel))
	words := Words(leadOf(outside))
	return gravity.open(words) && (!lesser.among(words[:min(len(words), 3)]) || words[0] == "p0" && !slices.Contains(words, "p1"))
}

// IsClosed reports whether a status says that an issue is resolved.
func IsClosed(status string) bool { return Closed.In(status) && !reopening.In(status) }

// SaysNone reports whether a text says that there are no issues. "There is no control" is an issue itself.
func SaysNone(text string) bool {
	text = strings.TrimLeftFunc(Narrow(Clip(text, maxLabel)), func(r rune) bool { return !isAlphanumeric(r) })
	words := Words(strings.TrimSuffix(text, sentenceEnd().FindString(text)))
	switch {
	case len(words) == 0 || len(words) == 1 && words[0] == "no":
		return true
	case !none.open(words):
		return false
	case words[0] == "none" || words[0] == "n":
		return len(words) < 2 || words[1] != "of"
	}
	return gravity.among(words) || issueNouns.among(words) || len(issueWords.without(none.without(words))) == 0
}

// LeavesOpen knows the "but C2 stays open" after "No new issues", which leaves their number unsaid.
func LeavesOpen(text string) bool { return stillOpen().MatchString(Clip(text, 2*maxLabel)) }

var (
	issueNouns  = phrases(`issue, issues, finding, findings, problems, flaw, flaws, found, identified, 问题, 問題, 缺陷`)
	sentenceEnd = pattern(`(?s)(?:[;:,(—。]|\.(?:\s|$)| - ).*`)
	stillOpen   = pattern(`(?i)\bno new\b.*(?:[.;,]|\bbut\b).*\b(?:stays?|remains?|still) (?:open|unresolved)`)
)

// Count reads "2", "2 (see below)", "2 open" or "none".
func Count(text string) (int, bool) {
	outside, _ := Unbracket(Clip(text, maxLabel))
	lead, _, _ := strings.Cut(leadOf(outside), ". ")
	if end := strings.IndexAny(lead, ";|,"); end >= 0 {
		lead = lead[:end]
	}
	words := issueWords.without(Words(lead))
	if len(words) == 1 && !strings.HasPrefix(outside, "-") {
		if n, err := strconv.ParseUint(words[0], 10, 16); err == nil {
			return int(n), true
		}
	}
	return 0, outside != "" && SaysNone(outside)
}

var (
	issueID      = pattern(`^(?:[A-Z]{1,3}(?:-[A-Z]{1,8})?-?\d{1,3}|(?:Issue|Finding|CRITICAL)[ -]?#?\d{1,3})\b`)
	closedMark   = pattern(`^\[[xX]\]|✅|\b(?:RESOLVED|FIXED|FULLY_ADDRESSED|ADDRESSED|CLOSED)\b|(?i:[(\[—–:-]\s*(?:(?:now |fully |all )?(?:resolved|fixed|addressed|closed|done)[)\].]?\s*$|(?:resolved|fixed|addressed)\]|(?:now|fully) (?:resolved|fixed|addressed)\b))|已解[决決]|已修[复復]`)
	reopenedMark = pattern(`(?i)\b(?:not|partially|partly)[ _](?:yet |fully )?(?:resolved|fixed|addressed|closed)`)
	severityLine = pattern(`(?i)(?:^|[|;(.—]\s*)(?:severity|priority|严重程度|严重性|嚴重度)\s*:\s*([^|;]{1,40})`)
)

// NamesP0 reports whether a line starts with "P0" itself, and not with a word such as "Critical".
func NamesP0(text string) bool { return strings.HasPrefix(strings.ToLower(Clip(text, 2)), "p0") }

// OpensWithID knows a line that starts with an issue's number: "C1.", "DA-2", "Issue 3".
func OpensWithID(text string) bool {
	text = Clip(text, 24)
	return HasDigit(text) && issueID().MatchString(text)
}

// OpensWithTag knows a paragraph that starts with an issue's number and a P0 mark.
// The mark may also be its last sentence.
func OpensWithTag(text string) bool {
	last := strings.TrimRight(text[strings.LastIndex(text, ". ")+1:], ".")
	return OpensWithID(text) && (TaggedP0(Clip(text, 24)+" ...") || gravity.Is(last))
}

// MarkedClosed reports whether an issue's text carries a mark that it is resolved.
// The word alone is none: "fixed effects" are an open issue.
func MarkedClosed(text string) bool {
	text = Clip(text, 2*maxLabel)
	return closedMark().MatchString(text) && !reopenedMark().MatchString(text)
}

// HasGraveSeverity knows a line with the field "Severity: Critical".
func HasGraveSeverity(text string) bool {
	if !containsAny(text, "ritical", "RITICAL", "P0", "locker", "locking", "致命", "严重", "嚴重") {
		return false
	}
	m := severityLine().FindStringSubmatch(Narrow(text))
	return m != nil && IsGrave(m[1])
}

// HasClosedStatus knows the line "Status: Resolved".
func HasClosedStatus(text string) bool {
	label, status, ok := strings.Cut(Narrow(Clip(text, maxLabel)), ":")
	return ok && len(label) < 16 && Verdict.Names(label) && IsClosed(Clip(status, 32))
}

// HeadsResolved knows a heading over issues that are no longer open: "Resolved issues".
func HeadsResolved(title string) bool {
	words := Words(Clip(title, maxLabel))
	return Closed.among(words) && len(words) > 1 && len(issueWords.without(gravity.without(Closed.without(words)))) == 0 &&
		!slices.Contains(words, "must") && !slices.Contains(words, "open") && !slices.Contains(words, "remaining") && !slices.Contains(words, "unresolved")
}

var p0Tally = pattern(`(?i)^(?:no (?:open |remaining )?p0(?: (?:issues?|items?|blockers?))?(?: remains?)?\.?$|(?:total )?(?:issues|findings)(?: found)?: (\d{1,3}) (?:critical|p0)\b.{0,3}\d+ (?:major|p1))`)

// TalliesP0 reads a line that only counts: "Issues: 2 critical, 4 major", or "No P0 issues."
func TalliesP0(text string) (int, bool) {
	if !containsAny(text, "P0", "p0", "ritical", "RITICAL") {
		return 0, false
	}
	m := p0Tally().FindStringSubmatch(Clip(text, maxLabel))
	if m == nil {
		return 0, false
	}
	return smallNumber(m[1]), true
}
