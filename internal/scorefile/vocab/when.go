package vocab

import (
	"slices"
	"strconv"
	"strings"
)

// Family is a way of counting rounds. Numbers of different families cannot be compared.
type Family int

// The families.
const (
	Uncounted Family = iota
	Rounds
	Versions
	Stages
	Dates
)

// Tense places a round by a word instead of a number.
type Tense int

// The tenses, in order of time.
const (
	Timeless Tense = iota
	Initial
	Previous
	Current
	Revised
)

// When is what a text says about the round that it belongs to.
type When struct {
	Family Family
	// Number is the round's, or else only orders the members of a family.
	Number int
	Tense  Tense
}

// Stated reports whether the text said anything about its round.
func (w When) Stated() bool { return w != When{} }

// Counted reports whether the text gave its round a number or date.
func (w When) Counted() bool { return w.Family != Uncounted }

var (
	roundWords = phrases(`round, rounds, iteration, iterations, iter, cycle, revision, rev, rnd, 轮, 輪`)
	tenses     = []struct {
		tense Tense
		words Phrases
	}{
		{Previous, phrases(`previous, prev, prior, before, old, last, pre, earlier, was, 上轮, 上輪, 上一轮, 上一輪, 上次, 前次, 前轮, 修改前, 修订前, 修訂前, 上一版`)},
		{Revised, phrases(`re review, rereview, re score, rescore, rescored, after, post, revised, updated, adjusted, final, 修改后, 修改後, 修订后, 修訂後, 复审, 複審, 復審, 最终, 最終`)},
		{Current, phrases(`current, now, new, this, latest, present, 本轮, 本輪, 本次, 当前, 當前, 目前`)},
		{Initial, phrases(`initial, original, baseline, first review, 初审, 初審, 初始, 初稿, 原始, 首轮, 首輪, 原评分, 原分`)},
	}
	ordinals = []string{"first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"}
	cardinal = []string{"one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"}
	romans   = []string{"i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x"}
	chinese  = []string{"一", "二", "三", "四", "五", "六", "七", "八", "九", "十"}

	roundNumber = pattern(`(?i)(?:^|[^a-z])(?:round|iteration|iter|cycle|revision|rev|rnd)[\s_#:.-]*(\d{1,4}|(?:one|two|three|four|five|six|seven|eight|nine|ten|i{1,3}|iv)\b)(?:$|[^\d])` +
		`|\b(\d{1,3}|first|second|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth)(?:st|nd|rd|th)?[\s_-]round\b|第\s*(\d{1,3}|[一二三四五六七八九十])\s*[轮輪次]`)
	versionNumber = pattern(`(?i)(?:^|[^a-z])(?:v|ver\.?|version|draft)[\s_]?(\d{1,4})(?:\.(\d{1,2}))?(?:$|[^\d])`)
	stageNumber   = pattern(`(?i)\bstage[\s_]*(\d{1,2})(['′’]*)`)
	dateNumber    = pattern(`(20\d\d)[-/.](\d\d?)[-/.](\d\d?)`)
	bareR         = pattern(`(?i)(?:^|[^a-z\d])r[ _-]?(\d{1,3})(?:$|[^a-z\d.])`)
)

// minorVersions is the room between two whole versions in When.Number.
const minorVersions = 100

// Whole is the number that people call a round by, if it has one.
func (w When) Whole() (int, bool) {
	switch w.Family {
	case Rounds:
		return w.Number, true
	case Versions:
		return w.Number / minorVersions, w.Number%minorVersions == 0
	}
	return 0, false
}

// ReadWhen finds a round in a header, key or heading. Of several numbers the highest counts.
func ReadWhen(text string) When {
	text = Narrow(Clip(text, maxLabel))
	words := Words(text)
	var w When
	for _, t := range tenses {
		if t.words.among(words) {
			w.Tense = t.tense
			break
		}
	}
	if HasDigit(text) || roundWords.among(words) || strings.Contains(text, "次") {
		w.Family, w.Number = count(text)
	}
	return w
}

func count(text string) (Family, int) {
	text = withoutProducts(text)
	if !containsAny(strings.ToLower(text), "round", "iter", "cycle", "rnd", "第", "v", "draft", "stage", "20") {
		return Uncounted, 0
	}
	if all := roundNumber().FindAllStringSubmatch(text, -1); all != nil {
		highest := 0
		for _, m := range all {
			highest = max(highest, smallNumber(m[1]+m[2]+m[3]))
		}
		return Rounds, highest
	}
	if m := versionNumber().FindStringSubmatch(text); m != nil {
		return Versions, smallNumber(m[1])*minorVersions + smallNumber(m[2])
	}
	if m := stageNumber().FindStringSubmatch(text); m != nil {
		return Stages, smallNumber(m[1])*10 + len([]rune(m[2]))
	}
	if m := dateNumber().FindStringSubmatch(text); m != nil {
		return Dates, smallNumber(m[1])*10000 + smallNumber(m[2])*100 + smallNumber(m[3])
	}
	return Uncounted, 0
}

func smallNumber(word string) int {
	if n, err := strconv.Atoi(word); err == nil {
		return n
	}
	for _, words := range [][]string{ordinals, cardinal, romans, chinese} {
		if i := slices.Index(words, strings.ToLower(word)); i >= 0 {
			return i + 1
		}
	}
	return 0
}

// RNumber finds the 2 of "R2", which can mean a reviewer or a round.
func RNumber(text string) (int, bool) {
	if !HasDigit(text) || !strings.ContainsAny(Narrow(text), "rR") {
		return 0, false
	}
	m := bareR().FindStringSubmatch(withoutProducts(Narrow(Clip(text, maxLabel))))
	if m == nil {
		return 0, false
	}
	return smallNumber(m[1]), true
}

// OpensWithR knows a heading such as "R2: the sampling".
func OpensWithR(text string) bool {
	lead, _, _ := strings.Cut(text, " ")
	_, ok := RNumber(lead)
	return ok
}

var productVersion = pattern(`(?i)deepseek[ _-]?[rv]\d`)

// withoutProducts removes the name of a model whose own version looks like a round's.
func withoutProducts(text string) string {
	if !containsAny(text, "eek", "EEK") {
		return text
	}
	return productVersion().ReplaceAllString(text, "")
}
