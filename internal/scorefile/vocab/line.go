package vocab

import (
	"strings"
	"unicode"

	"github.com/score-trajectory/score-trajectory/internal/trajectory"
)

const (
	// MeanRank is the Rank of "Average", which sums up results as often as scores.
	MeanRank = 3
	// BareRank is the Rank of a lone "Score", which is the overall only for want of a better one.
	BareRank = 9
)

var (
	weightRemark = pattern(`(?i)(\d{1,3})\s*(?:%|points?\b|pts?\b|分\)|\))`)
	overallWords = phrases(`overall, weighted, composite, score, rating, 分, 总评, 總評`)
	scaleClaim   = phrases(`scale, out of, each dimension, all scores, scores are, scored, 分制, 满分, 滿分`)
	// A score in a sentence is two digits or has a scale, and no word follows it directly.
	nameThenNumber = pattern(`(?i)(originality|novelty|rigou?r|sufficiency|coherence|writing[ _]quality|literature[ _]integration|原创性|严谨性|充分性|连贯性|写作质量)` +
		`(?:\s*\(\d+%\))?(?:\s+(?:score[sd]?|is|at|of|gets|earns|rated))*[^\pL\d§#]{1,24}(\d\d(?:\.\d+)?|\d(?:\.\d+)?\s*/\s*\d+)(%|\s+[a-z]+|\d|\.\d)?`)
	scoredCell = pattern(`^(?:(?:R\d+|EIC) ?[:=])?[^\pL\d+-]{0,4}\d{1,2}(?:[.,]\d+)?(?:$|\s*[^\d%\s\pL])`)
)

// WeightIn finds the weight in "Originality (20%)" or "Originality (20 points)"; 0 if there is none.
func WeightIn(label string) trajectory.Number {
	return firstNumber(weightRemark().FindStringSubmatch(Narrow(Clip(label, maxLabel))))
}

// Result is the end of a sum that is written out: the 71.5 of "0.2×70 + … = 71.5".
func Result(text string) string {
	text, _ = Unbracket(Clip(text, 4*maxLabel))
	if at := strings.LastIndexAny(text, "=≈"); at >= 0 && strings.ContainsAny(text[:at], "+/×*") {
		return strings.TrimLeft(text[at:], "=≈ ")
	}
	return text
}

// IsOverallLine tells "Total score: 70" and "Total: 70/100" from the "Total: 12" of a list of issues.
func IsOverallLine(label string, cell Cell) bool {
	return overallWords.In(label) || cell.HasScale() && !cell.Percent
}

// IsBareScore reports whether a number that only a space or bracket sets off from a name is its score.
func IsBareScore(text string, cell Cell) bool {
	number, _, _ := strings.Cut(text, ":")
	if strings.Contains(number, "p") && cell.Remark == "" || strings.Contains(number, "分") {
		return false // points: the weight
	}
	return cell.Number.Cmp(trajectory.Int(10)) > 0 && cell.Number.Cmp(trajectory.Int(100)) <= 0
}

// Pieces cuts a line at the commas, semicolons and bars outside brackets, and at the ends of sentences.
func Pieces(text string) []string {
	text = Narrow(text)
	var pieces []string
	depth, start := 0, 0
	for i, r := range text {
		spaced := i+1 < len(text) && text[i+1] == ' '
		switch {
		case r == '(':
			depth++
		case r == ')':
			depth = max(depth-1, 0)
		case depth > 0:
		case strings.ContainsRune(";|·•、。", r), r == ',' && (i+1 == len(text) || text[i+1] < '0' || text[i+1] > '9'),
			r == '.' && spaced && i > 3, r == '/' && spaced && i+2 < len(text) && text[i+2] > '9':
			pieces, start = append(pieces, strings.TrimSpace(text[start:i])), i+len(string(r))
		}
	}
	if rest := strings.TrimRight(text[start:], ". "); rest != "" {
		pieces = append(pieces, strings.TrimPrefix(strings.TrimSpace(rest), "and "))
	}
	return pieces
}

// StatesScale knows a line such as "All scores are out of 10".
func StatesScale(text string) bool {
	return HasDigit(text) && scaleClaim.In(Clip(text, maxLabel))
}

// IsPlaceholder knows a cell with nothing to say: "—", "n/a".
func IsPlaceholder(text string) bool {
	return len(text) <= 4 && ReadCell(text).Form == Blank
}

// IsComment tells a remark in words from "was 74", "+3" and "Strong".
func IsComment(remark string) bool {
	words := Words(Clip(remark, maxLabel))
	return len(words) > 2 || len(words) > 0 && !HasDigit(remark) && !descriptors.Is(remark)
}

// LooksScored knows a cell that starts like a score, whatever follows.
func LooksScored(cell string) bool { return scoredCell().MatchString(Clip(cell, maxLabel)) }

// NamesBeforeNumbers finds the rubric's dimensions that a number follows in running text.
func NamesBeforeNumbers(text string) []trajectory.Key {
	lower := strings.ToLower(text)
	if !containsAny(lower, "originality", "novelty", "rigo", "sufficiency", "coherence", "writing", "integration", "性", "质量") {
		return nil
	}
	var keys []trajectory.Key
	for _, m := range nameThenNumber().FindAllStringSubmatch(lower, 16) {
		if tail := strings.TrimSpace(m[3]); tail == "" || tail == "and" || tail == "out" {
			keys = append(keys, sightedKey(m[1]))
		}
	}
	return keys
}

func sightedKey(word string) trajectory.Key {
	if word == "sufficiency" || word == "充分性" {
		return trajectory.EvidenceSufficiency
	}
	if word == "连贯性" {
		return trajectory.ArgumentCoherence
	}
	return ReadName(word).Key
}

func containsAny(text string, parts ...string) bool {
	for _, part := range parts {
		if strings.Contains(text, part) {
			return true
		}
	}
	return false
}

var clauseWords = phrases(`i, we, it, is, are, was, were, at, has, have, had, from, by, than, about, only, gets, earns,
	scored, rated, rose, fell, remains, stays, table, figure, fig, section, page, line, eq, equation`)

// IsClause tells the start of a sentence from a name: "I put the writing at".
func IsClause(label string) bool {
	outside, _ := Unbracket(label)
	return clauseWords.In(outside) || len(Words(outside)) > 6
}

// WithoutNoteLabel is the "One split only" of `Rationale: "One split only"`.
func WithoutNoteLabel(text string) string {
	if label, rest, ok := strings.Cut(text, ": "); ok && Notes.Names(label) {
		if inner := strings.Trim(rest, `"`); !strings.Contains(inner, `"`) && len(inner) == len(rest)-2 {
			return inner
		}
		return rest
	}
	return text
}

// IsChange knows a remark that only says how a score moved: "⬆️ +12".
func IsChange(remark string) bool { return !strings.ContainsFunc(remark, unicode.IsLetter) }

var (
	overallMention = pattern(`(?i)\b(?:(?:overall|weighted|composite)(?: (?:weighted|score|average|mean|total|rating))+(?: is| of| comes to|:| =| ≈)|overall:)` +
		`(?: (?:about|approximately|roughly))? [~≈]?(\d+(?:\.\d+)?(?: ?/ ?\d+)?)(?:$|[,;)]|\.(?: |$)| [^\d+×*x→-])`)
	sumEnd = pattern(`[=≈] *(?:\\(?:mathbf|textbf|boxed)\{)?(\d+(?:\.\d+)?(?: ?/ ?\d+)?)[}$. ]*$`)
	// hedges make a sentence one about some other score.
	hedges = phrases(`would, could, should, will, may, might, from, than, below, above, least, threshold, previous, prior, last,
		earlier, was, other, their, if, target, projected, expected, after`)
)

// MentionedOverall is the 68 of "This gives an overall score of 68", in a report of that round.
func MentionedOverall(text string, round When) string {
	if !containsAny(text, "verall", "eighted", "omposite") {
		return ""
	}
	text = Clip(text, 2*maxLabel)
	m := overallMention().FindStringSubmatchIndex(text)
	if m == nil {
		return ""
	}
	clause := text[strings.LastIndex(text[:m[0]], ". ")+1 : m[2]]
	if when := ReadWhen(clause); len(clause) > maxLabel || hedges.In(clause) || when.Counted() && when.Number != round.Number {
		return ""
	}
	return text[m[2]:m[3]]
}

// EndOfSum is the 68.5 of "= 68.5", also in LaTeX.
func EndOfSum(text string) string {
	if m := sumEnd().FindStringSubmatch(text[max(0, len(text)-40):]); m != nil {
		return m[1]
	}
	return ""
}

var (
	numberList = pattern(`^\d[\d.]*(?:\s*[/,;]\s*(?:\d[\d.]*|[—–-])){2,}$`)
	twoLanes   = pattern(`(?i)\b(?:r\d+|eic)\s*/\s*r\d`)
)

// IsNumberList knows a panel's scores in one cell: "70/66/74".
func IsNumberList(text string) bool { return len(text) <= maxLabel && numberList().MatchString(text) }

// IsPair tells two scores in one cell from a score and its scale: "70/74", or anything under "R1/R2".
func IsPair(cell Cell, header string) bool {
	const largestWeight = 50
	odd := cell.Scale.Cmp(trajectory.Int(largestWeight)) > 0 && !strings.HasSuffix(cell.Scale.Exact(), "0")
	return odd || cell.HasScale() && strings.Contains(header, "/") && twoLanes().MatchString(Clip(header, maxLabel))
}
