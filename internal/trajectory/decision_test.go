package trajectory_test

import "testing"

func TestADecisionCoversWhatWasOnShowAndNothingWorse(t *testing.T) {
	const baseline = "x=80 y=80 overall=80"
	decided := compare(t, baseline, "x=75 y=80 overall=80").Falls("")
	for _, c := range []struct {
		name, paper, before, after string
		want                       bool
	}{
		{"the same", "", baseline, "x=75 y=80 overall=80", true},
		{"a smaller fall", "", baseline, "x=76 y=80 overall=80", true},
		{"a warning beside it", "", baseline, "x=75 y=78 overall=80", true},
		{"a hair lower", "", baseline, "x=74.99 y=80 overall=80", false},
		{"a second dimension", "", baseline, "x=75 y=70 overall=80", false},
		{"dropped instead", "", baseline, "y=80 overall=80", false},
		{"another baseline", "", "x=90 y=80 overall=80", "x=75 y=80 overall=80", false},
		{"another paper", "b", baseline, "x=75 y=80 overall=80", false},
	} {
		if got := decided.Covers(compare(t, c.before, c.after).Falls(c.paper)); got != c.want {
			t.Errorf("%s: covered is %t, want %t", c.name, got, c.want)
		}
	}
}

func TestADecisionLapsesWhenThePanelSinksUnderTheSameWorst(t *testing.T) {
	const baseline = "a: x=PASS; b: x=PASS; c: x=PASS"
	decided := compare(t, baseline, "a: x=BLOCK; b: x=PASS; c: x=PASS").Falls("")
	if decided.Covers(compare(t, baseline, "a: x=BLOCK; b: x=BLOCK; c: x=BLOCK").Falls("")) {
		t.Error("a decision on one BLOCK covers three")
	}
}
