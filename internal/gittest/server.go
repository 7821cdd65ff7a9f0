package gittest

import (
	"io"
	"net/http"
	"net/http/cgi"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

// Handler serves the repositories root/OWNER/REPO, bare or not, over git's smart
// HTTP protocol, read-only. Like GitHub it filters files and hands out any object
// by id, unless a repository's own settings say otherwise. With a token it
// demands that as the password of basic authentication.
func Handler(root, token string) http.Handler {
	git, lookErr := exec.LookPath("git")
	backend := &cgi.Handler{
		Path: git, Args: []string{"http-backend"}, Dir: root, Stderr: io.Discard,
		Env: append(Env(time.Unix(0, 0)), "GIT_PROJECT_ROOT="+root, "GIT_HTTP_EXPORT_ALL=1",
			"GIT_CONFIG_GLOBAL="+filepath.Join(root, serverSettingsFile)),
	}
	writeErr := os.WriteFile(filepath.Join(root, serverSettingsFile), []byte(serverSettings), 0o644)
	return http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		if lookErr != nil || writeErr != nil {
			http.Error(w, "the test server needs git and a folder that it can write to", http.StatusInternalServerError)
			return
		}
		if _, password, _ := req.BasicAuth(); token != "" && password != token {
			w.Header().Set("WWW-Authenticate", `Basic realm="git"`)
			http.Error(w, "bad credentials", http.StatusUnauthorized)
			return
		}
		req = req.Clone(req.Context())
		req.URL.Path = strings.Replace(req.URL.Path, ".git/", "/", 1)
		backend.ServeHTTP(w, req)
	})
}

const (
	serverSettingsFile = "server.gitconfig"
	serverSettings     = "[uploadpack]\n\tallowFilter = true\n\tallowAnySHA1InWant = true\n"
)
