package main

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
)

// target is a platform that a release has a binary for.
type target struct{ os, arch string }

var targets = []target{
	{"darwin", "amd64"}, {"darwin", "arm64"},
	{"linux", "amd64"}, {"linux", "arm64"},
	{"windows", "amd64"}, {"windows", "arm64"},
}

// chooseTargets returns the target called only, or every target if only is empty.
func chooseTargets(only string) ([]target, error) {
	if only == "" {
		return targets, nil
	}
	for _, t := range targets {
		if t.String() == only {
			return []target{t}, nil
		}
	}
	return nil, fmt.Errorf("%q is not a target; choose one of %v", only, targets)
}

func (t target) String() string { return t.os + "/" + t.arch }

func (t target) binaryName() string {
	if t.os == "windows" {
		return program + ".exe"
	}
	return program
}

func (t target) archiveName(version string) string {
	format := "tar.gz"
	if t.os == "windows" {
		format = "zip"
	}
	return fmt.Sprintf("%s_%s_%s_%s.%s", program, strings.TrimPrefix(version, "v"), t.os, t.arch, format)
}

// goTool runs the go command for this target, whatever the caller's own settings.
// Without cgo the binary is static.
func (t target) goTool(args ...string) (string, error) {
	cmd := exec.Command("go", args...)
	cmd.Env = append(os.Environ(), "GOOS="+t.os, "GOARCH="+t.arch,
		"CGO_ENABLED=0", "GOAMD64=v1", "GOARM64=v8.0", "GOFLAGS=-buildvcs=false", "GOWORK=off")
	var stderr strings.Builder
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %s for %s: %w\n%s", args[0], t, err, stderr.String())
	}
	return string(out), nil
}
