package scenario

import (
	"strings"
	"sync"
	"testing"

	"github.com/score-trajectory/score-trajectory/internal/forge/forgetest"
)

func TestAUsualRunMakesFewCallsAndRewritesNothing(t *testing.T) {
	p, opened := newWorld(t).open(rigorAt(75))
	for _, next := range []func() event{
		func() event { return opened },
		func() event { return p.label("editor", proceed) },
		func() event { return p.push(typoFix) },
		func() event { return p.push(rigorAt(60)) },
		func() event { return p.push(rigorAt(85)) },
	} {
		e := next()
		if r := e.run(); len(r.requests) > 8 || r.exit > 1 {
			t.Errorf("exit %d after %d calls: %q", r.exit, len(r.requests), r.requests)
		}
		e.rerun().writesNothing()
	}
}

func TestPassingTroubleIsRetried(t *testing.T) {
	p := newWorld(t).openRed()
	wait := map[string]string{"Retry-After": "1"}
	p.api.Inject(forgetest.Fault{Match: "^GET .*/pulls/", Times: 2, Status: 500})
	p.api.Inject(forgetest.Fault{Match: "^GET .*/comments", Times: 1, Status: 429, Header: wait})
	p.api.Inject(forgetest.Fault{Match: "^GET .*/events", Times: 1, Status: 403, Header: wait})
	p.api.Inject(forgetest.Fault{Match: "^PATCH", Times: 1, Status: 503})
	p.label("editor", proceed).run().isGreen().log.lacks("::warning title")
	p.comment().has("editor chose Proceed")
}

func TestWhenTheAPIStaysDown(t *testing.T) {
	for name, c := range map[string]struct {
		fault         forgetest.Fault
		timeout, says string
	}{
		"errors":       {forgetest.Fault{Status: 502}, "3s", "502"},
		"a hang":       {forgetest.Fault{Hang: true}, "100ms", "did not answer in time"},
		"a long limit": {forgetest.Fault{Status: 403, Header: map[string]string{"Retry-After": "3600"}}, "3s", "rate limit"},
	} {
		t.Run(name, func(t *testing.T) {
			p := newWorld(t).openAccepted()
			p.env["SCORE_TRAJECTORY_API_TIMEOUT"] = c.timeout
			p.api.Inject(c.fault)
			if r := p.editTitle().run().fails(3, c.says); len(r.requests) > 4 {
				t.Errorf("%d requests", len(r.requests))
			}
			p.push(rigorAt(85)).run().isGreen().summary.has("The comment was not written", c.says)
		})
	}
}

func TestAFailureToCommentNeverChangesTheVerdict(t *testing.T) {
	p := newWorld(t).openRed()
	p.api.Inject(forgetest.Fault{Match: "^(POST|PATCH|DELETE)", Status: 500})
	p.label("editor", proceed).run().isGreen().summary.has("The verdict stands")
	p.push(rigorAt(60)).run().isRed().summary.has("The verdict stands")

	q, opened := p.open(rigorAt(85))
	opened.run().isGreen()
	q.hasNoComment()
}

func TestACommentThatIsStoredAndThenAnsweredWith502(t *testing.T) {
	p, opened := newWorld(t).open(rigorAt(75))
	p.api.Inject(forgetest.Fault{Match: "^POST .*/comments", Status: 502, Served: true})
	opened.run().isRed().summary.lacks("502")
	p.onlyComment()
}

func TestOurCommentOnPageThreeAndAPageThatFails(t *testing.T) {
	p, opened := newWorld(t).open(rigorAt(75))
	for range 250 {
		p.api.Say(p.number, "author", "A remark.")
		p.api.Label(p.number, "author", "draft")
		p.api.Unlabel(p.number, "author", "draft")
	}
	opened.run().isRed()
	p.label("editor", proceed).run().isGreen()
	p.comment().has("editor chose Proceed")

	p.api.Inject(forgetest.Fault{Match: "/comments.*[?&]page=2", Status: 404})
	p.editTitle().run().fails(3, "list the comments").writesNothing()
	p.unlabel("editor", proceed).run().isRed().writesNothing()
}

func TestACopiedMarkerIsNotOurComment(t *testing.T) {
	w := newWorld(t)
	accepted := w.openAccepted().onlyComment().Body
	p, _ := w.open(rigorAt(75))
	w.api.Say(p.number, "author", accepted)
	w.api.Say(p.number, "other-app[bot]", accepted)
	p.label("author", proceed)
	p.editTitle().run().isRed()
	p.comment().has("Decision needed")
	if copied := w.api.CommentsBy(p.number, "author"); len(copied) != 1 || copied[0].Body != accepted {
		t.Errorf("the author's comment became %+v", copied)
	}
}

func TestTwoRunsAtOnceLeaveOneComment(t *testing.T) {
	p, opened := newWorld(t).open(rigorAt(75))
	p.env["SCORE_TRAJECTORY_API_TIMEOUT"] = "60s"
	// Neither run's comment is stored before both have seen that there is none.
	arrived, meet := make(chan struct{}, 1), make(chan struct{})
	release := sync.OnceFunc(func() { close(meet) })
	defer release()
	p.api.Inject(forgetest.Fault{Match: "^POST .*/comments", Times: 2, Before: func() {
		select {
		case arrived <- struct{}{}:
			<-meet
		default:
			release()
		}
	}})
	first, second := opened.start(), p.editTitle().start()
	first().isRed()
	second().isRed()
	p.onlyComment()
	p.label("editor", proceed).run().isGreen()
}

func TestADuplicateThatWasLeftBehindIsDeleted(t *testing.T) {
	p := newWorld(t).openRed()
	first := p.onlyComment()
	p.api.Say(p.number, forgetest.WorkflowLogin, first.Body)
	p.editTitle().run().isRed()
	if p.onlyComment().ID != first.ID {
		t.Error("the older comment should remain")
	}
}

func TestACommentDeletedJustBeforeItsEditComesBackWithItsRecord(t *testing.T) {
	p := newWorld(t).openAccepted()
	id := p.onlyComment().ID
	p.api.Inject(forgetest.Fault{Match: "^PATCH", Times: 1, Before: func() { p.api.Delete(id) }})
	p.push(typoFix).run().isGreen()
	p.editTitle().run().isGreen()
	p.onlyComment()
}

func TestPersonalAndAppTokensFindTheirOwnComment(t *testing.T) {
	for _, token := range []string{forgetest.PersonalToken, forgetest.AppToken} {
		t.Run(strings.Split(token, "_")[1], func(t *testing.T) {
			w := newWorld(t)
			w.env["INPUT_TOKEN"] = token
			p := w.openAccepted()
			p.push(typoFix).run().isGreen()
			p.push(rigorAt(60)).run().isRed()
			p.comment().has("has lapsed")
			p.push(rigorAt(175)).run().fails(2)
			p.comment().has("Not checked")
		})
	}
}
