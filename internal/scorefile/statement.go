package scorefile

import (
	"slices"
	"strings"

	"github.com/score-trajectory/score-trajectory/internal/scorefile/vocab"
	"github.com/score-trajectory/score-trajectory/internal/trajectory"
)

// statement reads a line as a name with something beside it: "Originality: 74 (a fair step)",
// "Originality (74/100)" or "Originality 7/10". Where no score follows the name, the entry's
// cell is not one, and its text is the rest of the line.
func (r *reader) statement(text string, line int) (entry, bool) {
	text = vocab.Narrow(text)
	cuts := vocab.Separators(text)
	var worded entry
	for _, cut := range cuts[:min(len(cuts), 3)] {
		label, rest := strings.TrimSpace(text[:cut.Start]), strings.TrimSpace(text[cut.End:])
		if cell := vocab.ReadCell(rest); cell.HasScale() && !cell.Percent && vocab.Recommending.Is(label) {
			e := r.newEntry("Overall score", rest, line)
			e.name.Rank = vocab.BareRank
			return e, true
		}
		if name := r.names.read(label); name.Standing == vocab.Aside && !vocab.Score.Names(label) && !vocab.Rating.Is(label) {
			continue
		}
		e := r.newEntry(label, rest, line)
		if e.isTotal() && !e.cell.IsScore() {
			e = r.newEntry(label, vocab.Result(rest), line)
		}
		switch {
		case e.cell.IsScore():
			return e, true
		case worded.label == "" || string(worded.name.Key) == worded.name.Code && e.name.Code != "":
			worded = e
		}
	}
	if e, ok := r.unseparated(text, cuts, line); ok {
		return e, true
	}
	if len(cuts) == 1 { // "70/100: Originality"
		if e := r.newEntry(strings.TrimSpace(text[cuts[0].End:]), text[:cuts[0].Start], line); e.name.Standing >= vocab.Rubric && e.cell.HasScale() && !e.cell.Percent {
			return e, true
		}
	}
	// "D1: rigor" is one name.
	return worded, worded.label != "" && string(worded.name.Key) != worded.name.Code
}

// unseparated finds a score in brackets, or after a space.
func (r *reader) unseparated(text string, cuts []vocab.Cut, line int) (entry, bool) {
	const mostTries = 4
	tries := 0
	head := vocab.Clip(text, 100)
	for i := 1; i < len(head) && tries < mostTries; i++ {
		bracket := head[i] == '(' || head[i] == '['
		if !bracket && (head[i] < '0' || head[i] > '9' || head[i-1] != ' ' && head[i-1] < 0x80) {
			continue
		}
		tries++
		label := strings.TrimSpace(text[:i])
		name := r.names.read(label)
		if name.Standing == vocab.Aside || len(cuts) > 0 && cuts[0].Start < i && name.Code == "" || vocab.IsClause(label) {
			continue
		}
		value, rest := text[i:], ""
		if bracket {
			value, rest, _ = strings.Cut(strings.Replace(text[i+1:], "]", ")", 1), ")")
		}
		e := r.newEntry(label, value, line)
		e.faint = !e.standsAlone(bracket)
		small := e.name.Standing == vocab.Rubric && e.cell.Form == vocab.Numeric && e.cell.Number.Cmp(trajectory.Int(10)) <= 0
		if e.cell.IsScore() && !e.cell.Percent && (!e.faint || small && !bracket) {
			if bracket {
				e.cell.Remark = strings.TrimLeft(rest, " :.—–-")
			}
			return e, true
		}
	}
	return entry{}, false
}

// standsAlone tells a score from the numbers in "Method 2", "Table 12" and "Originality (20 points)".
func (e entry) standsAlone(bracket bool) bool {
	switch {
	case e.cell.HasScale():
		return true
	case e.name.Standing < vocab.Familiar:
		return false
	case e.cell.Form == vocab.Judged:
		return bracket
	}
	return vocab.IsBareScore(e.text, e.cell)
}

// enumeration reads several scores on one line: "EIC: Originality 70, Rigor 64, Writing 80".
// lead is what stands before the first.
func (r *reader) enumeration(text string, line int) (lead string, entries []entry) {
	const longest = 1200
	if len(text) > longest || !vocab.HasDigit(text) {
		return "", nil
	}
	pieces := vocab.Pieces(text)
	if len(pieces) < 2 {
		return "", nil
	}
	known := 0
	for i, piece := range pieces {
		e, ok := r.listed(piece, line)
		if cuts := vocab.Separators(piece); !ok && len(entries) == 0 && len(cuts) > 0 {
			if e, ok = r.listed(strings.TrimSpace(piece[cuts[0].End:]), line); ok {
				lead = strings.Join(append(pieces[:i:i], piece[:cuts[0].Start]), ", ")
			}
		}
		if before, last, found := r.endOfClause(piece, line); found && len(entries) == 0 && (!ok || e.name.Standing < vocab.Rubric) {
			e, ok, lead = last, true, strings.Join(append(pieces[:i:i], before), ", ")
		}
		if ok {
			entries = append(entries, e)
			if e.name.Known() {
				known++
			}
		}
	}
	if known >= 2 && 2*len(entries) > len(pieces) {
		return lead, r.splitResult(entries)
	}
	// "Recommendation: Major revision | Overall score: 64/100"
	totals := slices.DeleteFunc(entries, func(e entry) bool { return !e.isTotal() || !e.cell.HasScale() })
	if len(totals) > 0 && known == 0 && lead == "" && !vocab.ReadWhen(text).Stated() {
		return "", []entry{slices.MinFunc(totals, func(a, b entry) int { return a.name.Rank - b.name.Rank })}
	}
	return "", nil
}

// endOfClause reads the first score of "The panel gave Originality 50, Rigor 40".
func (r *reader) endOfClause(piece string, line int) (clause string, e entry, ok bool) {
	const shortestClause = 2
	words := strings.Fields(piece)
	for n := 3; n >= 2 && vocab.HasDigit(piece); n-- {
		if at := len(words) - n; at >= shortestClause {
			if e, ok = r.listed(strings.Join(words[at:], " "), line); ok && e.name.Standing == vocab.Rubric {
				return strings.Join(words[:at], " "), e, true
			}
		}
	}
	return "", entry{}, false
}

// splitResult finds the overall in "Rigor 60, Writing 80 → 66/100", where the arrow sums up the line.
func (r *reader) splitResult(entries []entry) []entry {
	first, last := entries[0], &entries[len(entries)-1]
	if last.cell.Earlier == nil || first.cell.Earlier != nil || last.isTotal() || !last.cell.HasScale() || first.cell.HasScale() {
		return entries
	}
	total := entry{name: r.names.read("overall"), label: "Overall", text: last.text, cell: last.cell, line: last.line}
	last.cell, total.cell.Earlier = *last.cell.Earlier, nil
	return append(entries, total)
}

// listed reads one piece of an enumeration, where even "Rigor 6" is a score.
func (r *reader) listed(piece string, line int) (entry, bool) {
	if e, ok := r.statement(piece, line); ok && e.cell.IsScore() {
		e.faint = false
		return e, e.name.Standing > vocab.Aside
	}
	if at := strings.LastIndexByte(piece, ' '); at > 0 {
		e := r.newEntry(piece[:at], piece[at+1:], line)
		return e, e.name.Standing >= vocab.Rubric && e.cell.IsScore()
	}
	return entry{}, false
}
