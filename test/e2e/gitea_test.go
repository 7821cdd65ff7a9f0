//go:build e2e

package e2e

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

// nobody runs Gitea, which refuses to run as root.
const nobody = 65534

const giteaSettings = `RUN_USER = nobody
WORK_PATH = %[1]s
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = %[2]d
ROOT_URL = http://127.0.0.1:%[2]d/
OFFLINE_MODE = true
DISABLE_SSH = true
[database]
DB_TYPE = sqlite3
SQLITE_TIMEOUT = 60000
[security]
INSTALL_LOCK = true
[actions]
ENABLED = false
[cron.update_checker]
ENABLED = false
[log]
LEVEL = Error
`

// gitea is a running server.
type gitea struct {
	t    *testing.T
	home string
	host string
}

func startGitea(t *testing.T) *gitea {
	t.Helper()
	// Not t.TempDir, whose parent only root may enter.
	home, err := os.MkdirTemp("", "gitea")
	check(t, err)
	t.Cleanup(func() { os.RemoveAll(home) })
	port := freePort(t)
	settings := filepath.Join(home, "app.ini")
	check(t, os.WriteFile(settings, fmt.Appendf(nil, giteaSettings, home, port), 0o600))
	check(t, os.Chown(home, nobody, nobody))
	check(t, os.Chown(settings, nobody, nobody))

	g := &gitea{t: t, home: home, host: fmt.Sprintf("127.0.0.1:%d", port)}
	g.admin("migrate")
	server := g.command("web")
	server.Stdout, server.Stderr, server.WaitDelay = t.Output(), t.Output(), time.Second
	check(t, server.Start())
	t.Cleanup(func() {
		// The git commands that it started are in its process group.
		_ = syscall.Kill(-server.Process.Pid, syscall.SIGKILL)
		_ = server.Wait()
	})
	eventually(t, "Gitea to start", func() bool {
		response, err := http.Get(g.url() + "/api/healthz")
		return err == nil && response.Body.Close() == nil && response.StatusCode == http.StatusOK
	})
	return g
}

func (g *gitea) url() string { return "http://" + g.host }

func (g *gitea) command(args ...string) *exec.Cmd {
	cmd := exec.Command(tool(g.t, "gitea"), append([]string{"--config", filepath.Join(g.home, "app.ini")}, args...)...)
	cmd.Dir, cmd.Env = g.home, []string{"PATH=" + os.Getenv("PATH"), "HOME=" + g.home, "USER=nobody"}
	cmd.SysProcAttr = &syscall.SysProcAttr{
		Credential: &syscall.Credential{Uid: nobody, Gid: nobody}, Setpgid: true, Pdeathsig: syscall.SIGKILL,
	}
	return cmd
}

// admin runs one of Gitea's own commands and returns the last word that it printed.
func (g *gitea) admin(args ...string) string {
	g.t.Helper()
	out, err := g.command(args...).CombinedOutput()
	if err != nil {
		g.t.Fatalf("gitea %s: %v\n%s", strings.Join(args, " "), err, out)
	}
	out = bytes.TrimSpace(out)
	return string(out[bytes.LastIndexAny(out, " \n")+1:])
}

// account is a user of the server.
type account struct {
	*gitea
	token string
}

func (g *gitea) addUser(name string) account {
	g.t.Helper()
	g.admin("admin", "user", "create", "--username", name, "--email", name+"@example.org",
		"--random-password", "--must-change-password=false")
	return account{g, g.admin("admin", "user", "generate-access-token", "--username", name, "--scopes", "all", "--raw")}
}

// remote is the address from which this user fetches the paper, and pushes to it.
func (a account) remote() string {
	return "http://x-access-token:" + a.token + "@" + a.host + "/" + repository
}

// try calls the API with a JSON body, and decodes the answer into reply unless that is nil.
func (a account) try(method, path, body string, reply any) error {
	request, err := http.NewRequest(method, a.url()+"/api/v1"+path, strings.NewReader(body))
	if err != nil {
		return err
	}
	request.Header.Set("Authorization", "Bearer "+a.token)
	request.Header.Set("Content-Type", "application/json")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	if response.StatusCode >= http.StatusMultipleChoices {
		return fmt.Errorf("%s %s: %s: %s", method, path, response.Status, answer)
	}
	if err != nil || reply == nil {
		return err
	}
	return json.Unmarshal(answer, reply)
}

func (a account) call(method, path, body string, reply any) {
	a.t.Helper()
	check(a.t, a.try(method, path, body, reply))
}

func freePort(t *testing.T) int {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	defer listener.Close()
	return listener.Addr().(*net.TCPAddr).Port
}

// eventually waits for work that Gitea does in the background.
func eventually(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(3 * time.Minute); !done(); time.Sleep(200 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}
