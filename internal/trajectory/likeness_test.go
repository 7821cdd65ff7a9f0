package trajectory_test

import "testing"

func TestLikeness(t *testing.T) {
	earlier := round(t, "a: x=70 y=60; b: x=50")
	for _, c := range []struct {
		later      string
		same, adds bool
	}{
		{"d: x=50.0; c: y=60 x=70", true, false},
		{"a: x=70 y=60; b: x=50; c: x=50", false, true},
		{"a: x=70 y=60; b: x=51; c: x=40", false, false},
		{"a: x=70 y=60", false, false},
	} {
		later := round(t, c.later)
		if same, adds := later.SameScores(earlier), later.AddsReviewersTo(earlier); same != c.same || adds != c.adds {
			t.Errorf("%s: same scores %t, adds reviewers %t; want %t, %t", c.later, same, adds, c.same, c.adds)
		}
	}
}

func TestABareCodeKeepsItsNameFromTheRoundBefore(t *testing.T) {
	before, after := round(t, "originality=70"), round(t, "d1=60")
	before.Reviews[0].Scores[0].Code, after.Reviews[0].Scores[0].Code = "d1", "d1"
	if got := after.NamedAfter(before).Panel("originality").String(); got != "60" {
		t.Errorf("originality is %q, want 60", got)
	}
	if !after.Panel("d1").IsScore() {
		t.Error("the round itself was changed")
	}
}
