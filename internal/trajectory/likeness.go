package trajectory

import (
	"slices"
	"strings"
)

// SameScores reports whether two rounds hold the same reviews, whatever the
// reviewers are called: a renamed file, or an edit of the prose, changes no score.
func (r Round) SameScores(other Round) bool {
	return slices.Equal(r.sheets(), other.sheets())
}

// Fingerprint is equal for rounds with the same scores.
func (r Round) Fingerprint() string { return strings.Join(r.sheets(), "\n") }

// AddsReviewersTo reports whether r is the earlier round with more reviewers, and nothing else changed.
func (r Round) AddsReviewersTo(earlier Round) bool {
	now, before := r.sheets(), earlier.sheets()
	if len(before) == 0 || len(now) <= len(before) {
		return false
	}
	for _, sheet := range before {
		i, found := slices.BinarySearch(now, sheet)
		if !found {
			return false
		}
		now = slices.Delete(now, i, i+1)
	}
	return true
}

// sheets spells out each review's scores in one fixed order.
func (r Round) sheets() []string {
	var sheets []string
	for _, review := range r.Reviews {
		entries := make([]string, len(review.Scores))
		for i, s := range review.Scores {
			entries[i] = string(s.Key) + "=" + s.Value.Exact()
		}
		if slices.Sort(entries); len(entries) > 0 {
			sheets = append(sheets, strings.Join(entries, " "))
		}
	}
	slices.Sort(sheets)
	return sheets
}

// HasBareCodes reports whether a score has only a code such as "D1" for a name.
func (r Round) HasBareCodes() bool {
	return slices.ContainsFunc(r.Reviews, func(review Review) bool { return slices.ContainsFunc(review.Scores, isBare) })
}

// NamedAfter gives each bare code such as "D1" the dimension that it stood for
// in the round before. It leaves r's own slices untouched.
func (r Round) NamedAfter(previous Round) Round {
	if !r.HasBareCodes() {
		return r
	}
	named := map[Key]Dimension{}
	for _, review := range previous.Reviews {
		for _, s := range review.Scores {
			if s.Code != "" && !isBare(s) {
				named[Key(s.Code)] = s.Dimension
			}
		}
	}
	r.Reviews = slices.Clone(r.Reviews)
	for i := range r.Reviews {
		r.Reviews[i] = r.Reviews[i].renamed(named)
	}
	return r
}

func isBare(s Score) bool { return s.Code != "" && s.Code == string(s.Key) }

func (r Review) renamed(named map[Key]Dimension) Review {
	r.Scores, r.Comments = slices.Clone(r.Scores), slices.Clone(r.Comments)
	for i, s := range r.Scores {
		d, known := named[s.Key]
		if _, taken := r.Score(d.Key); !known || taken {
			continue
		}
		r.Scores[i].Dimension = d
		for j := range r.Comments {
			if r.Comments[j].Dimension == s.Key {
				r.Comments[j].Dimension = d.Key
			}
		}
	}
	return r
}
