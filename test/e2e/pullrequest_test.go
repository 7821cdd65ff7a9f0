//go:build e2e

package e2e

import (
	"encoding/json"
	"fmt"
	"slices"
	"testing"

	"github.com/score-trajectory/score-trajectory/internal/gittest"
)

const (
	repository = "author/paper"
	api        = "/repos/" + repository
	proceed    = "trajectory:proceed"
)

var (
	undecided = outputs{Outcome: "regression", Passed: "false", Regressions: "1", EarlyStop: "unknown"}
	accepted  = outputs{Outcome: "regression", Passed: "true", Regressions: "1", EarlyStop: "unknown", Decision: "proceed"}
)

func TestPullRequestOnGitea(t *testing.T) {
	released, _ := release(t)
	pr := openPullRequest(t, released)

	t.Log("A regression is red.")
	pr.trigger("opened", "", undecided)
	first := pr.onlyComment()
	contains(t, first.Body, "Score Trajectory", "Methodological Rigor", "-9", "how sites were excluded", "Proceed", "Targeted fix", "Revert")

	t.Log("The Proceed label, which the Action created, makes it green.")
	pr.author.call("POST", api+"/issues/1/comments", `{"body": "Proceed: the exclusions moved to the appendix"}`, nil)
	pr.label(proceed, accepted)
	contains(t, pr.onlyComment().Body, "author", "the exclusions moved to the appendix")

	t.Log("A prose edit keeps the decision.")
	pr.push(gittest.Files{"paper.md": "# Methods\n\nWe sampled twelve sites.\n"}, accepted)

	t.Log("A worse round is red again, and the label comes off.")
	pr.push(review(3, 60, "The sample size is gone too."), undecided)
	contains(t, pr.onlyComment().Body, "-20", "sample size")
	if labels := pr.labels("/issues/1/labels"); len(labels) != 0 {
		t.Errorf("the pull request still has the labels %v", labels)
	}

	t.Log("One click decides again. This run builds the Action from source, as an unreleased commit does.")
	pr.runner.action = source(t)
	pr.label(proceed, accepted)
	if last := pr.onlyComment(); last.ID != first.ID {
		t.Errorf("comment %d was replaced by %d, not edited", first.ID, last.ID)
	}
	if labels := pr.labels("/labels"); len(labels) != 3 {
		t.Errorf("the repository has the labels %v, want each of the three once", labels)
	}

	t.Log("The decision still counts when the merge reaches main.")
	pr.merge(accepted)
}

// pullRequest is number 1 of a private repository, from revision to main.
type pullRequest struct {
	t      *testing.T
	paper  *gittest.Repo
	author account
	runner runner
}

func openPullRequest(t *testing.T, action string) *pullRequest {
	server := startGitea(t)
	pr := &pullRequest{t, regressedPaper(t), server.addUser("author"), runner{action, server.addUser("bot")}}
	pr.author.call("POST", "/user/repos", `{"name": "paper", "private": true}`, nil)
	pr.author.call("PUT", api+"/collaborators/bot", `{"permission": "write"}`, nil)
	pr.paper.Git("push", "--quiet", pr.author.remote(), "main", "revision")
	eventually(t, "the pull request to open", func() bool {
		return pr.author.try("POST", api+"/pulls", `{"title": "Revise the methods", "head": "revision", "base": "main"}`, nil) == nil
	})
	return pr
}

// payload has what every event has, as Gitea describes it.
func (pr *pullRequest) payload() map[string]any {
	var repo, sender json.RawMessage
	pr.author.call("GET", api, "", &repo)
	pr.author.call("GET", "/user", "", &sender)
	return map[string]any{"repository": repo, "sender": sender}
}

// trigger runs the workflow for a pull_request event, once Gitea has caught up with the last push.
func (pr *pullRequest) trigger(action, label string, want outputs) {
	pr.t.Helper()
	const ref = "refs/pull/1/head"
	eventually(pr.t, "Gitea to see the push", func() bool {
		return pr.paper.Git("ls-remote", pr.author.remote(), ref) == pr.paper.Git("rev-parse", "HEAD")+"\t"+ref
	})
	var pull json.RawMessage
	pr.author.call("GET", api+"/pulls/1", "", &pull)
	event := pr.payload()
	event["action"], event["number"], event["pull_request"] = action, 1, pull
	if label != "" {
		event["label"] = map[string]string{"name": label}
	}
	pr.runner.run("pull_request", event, ref, want)
}

func (pr *pullRequest) push(files gittest.Files, want outputs) {
	pr.t.Helper()
	pr.paper.Commit("Revise again", files)
	pr.paper.Git("push", "--quiet", pr.author.remote(), "revision")
	pr.trigger("synchronize", "", want)
}

func (pr *pullRequest) label(name string, want outputs) {
	pr.t.Helper()
	pr.author.call("POST", api+"/issues/1/labels", fmt.Sprintf(`{"labels": [%q]}`, name), nil)
	if labels := pr.labels("/issues/1/labels"); !slices.Contains(labels, name) {
		pr.t.Fatalf("%s could not be applied; the repository has %v", name, pr.labels("/labels"))
	}
	pr.trigger("labeled", name, want)
}

func (pr *pullRequest) merge(want outputs) {
	pr.t.Helper()
	eventually(pr.t, "the pull request to be mergeable", func() bool {
		return pr.author.try("POST", api+"/pulls/1/merge", `{"Do": "squash"}`, nil) == nil
	})
	const ref = "refs/heads/main"
	pr.paper.Git("fetch", "--quiet", pr.author.remote(), ref)
	event := pr.payload()
	event["ref"], event["before"], event["after"] = ref, pr.paper.Git("rev-parse", "main"), pr.paper.Git("rev-parse", "FETCH_HEAD")
	pr.runner.run("push", event, ref, want)
}

func (pr *pullRequest) labels(path string) []string {
	var labels []struct{ Name string }
	pr.author.call("GET", api+path, "", &labels)
	var names []string
	for _, label := range labels {
		names = append(names, label.Name)
	}
	return names
}

type comment struct {
	ID   int
	Body string
	User struct{ Login string }
}

// onlyComment insists that the Action has exactly one comment.
func (pr *pullRequest) onlyComment() comment {
	pr.t.Helper()
	var comments []comment
	pr.author.call("GET", api+"/issues/1/comments", "", &comments)
	comments = slices.DeleteFunc(comments, func(c comment) bool { return c.User.Login != "bot" })
	if len(comments) != 1 {
		pr.t.Fatalf("the Action has %d comments, want 1: %+v", len(comments), comments)
	}
	return comments[0]
}
