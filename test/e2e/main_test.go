//go:build e2e

// Package e2e tests the product as it is shipped, with real tools: the composite
// Action under act against a Gitea server, the image under buildah, and the ways to
// install the command. It needs Linux, root and the tools that .ci/run installs.
//
// Every test runs in a network namespace that has only loopback: Gitea would listen
// on every address, and act dials out to learn its own.
package e2e

import (
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"syscall"
	"testing"
)

const isolatedVariable = "SCORE_TRAJECTORY_E2E_ISOLATED"

func TestMain(m *testing.M) {
	var err error
	if os.Getenv(isolatedVariable) == "" {
		err = runAgainIsolated()
	} else if err = startLoopback(); err == nil {
		m.Run()
		return
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "e2e:", err)
		os.Exit(1)
	}
}

// runAgainIsolated starts this test program anew, in a network namespace of its own.
func runAgainIsolated() error {
	if os.Geteuid() != 0 {
		return errors.New("these tests make a network namespace and build an image; run them as root")
	}
	// The tests compile the product, and can download nothing once inside.
	if out, err := exec.Command("go", "list", "-deps", "../..").CombinedOutput(); err != nil {
		return fmt.Errorf("go list: %w\n%s", err, out)
	}
	cmd := exec.Command(os.Args[0], os.Args[1:]...)
	cmd.Env = append(os.Environ(), isolatedVariable+"=1", "GOPROXY=off")
	cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
	cmd.SysProcAttr = &syscall.SysProcAttr{Cloneflags: syscall.CLONE_NEWNET, Pdeathsig: syscall.SIGKILL}
	return cmd.Run()
}

// startLoopback brings loopback up, having made sure that there is no other way out.
func startLoopback() error {
	interfaces, err := net.Interfaces()
	if err != nil {
		return err
	}
	for _, i := range interfaces {
		if i.Flags&net.FlagUp != 0 && i.Flags&net.FlagLoopback == 0 {
			return fmt.Errorf("the network interface %s is up, so this is no isolated namespace; unset %s", i.Name, isolatedVariable)
		}
	}
	if out, err := exec.Command("ip", "link", "set", "lo", "up").CombinedOutput(); err != nil {
		return fmt.Errorf("ip link set lo up: %w\n%s", err, out)
	}
	return nil
}
