package cli

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/score-trajectory/score-trajectory/internal/manuscript"
)

func contents(t *testing.T, dir string) map[string]string {
	t.Helper()
	found := map[string]string{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		info, err := entry.Info()
		data, _ := os.ReadFile(filepath.Join(dir, name))
		found[name] = info.Mode().String() + " " + string(data)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func TestSaveWritesAllFilesOrNone(t *testing.T) {
	old, text := []byte("old"), []byte("new")
	for want, last := range map[string]manuscript.Edit{
		"changed just now": {Path: "c.tex", Before: []byte("something else"), After: text},
		"read-only":        {Path: "locked.tex", Before: old, After: text},
		"not written":      {Path: "c.tex/below.tex", After: text},
		// This one fails only when the others are in place: b.tex is gone by then.
		"cannot be written": {Path: "b.tex", Before: old},
	} {
		dir := t.TempDir()
		for name, mode := range map[string]fs.FileMode{"a.tex": 0o750, "b.tex": 0o600, "c.tex": 0o644, "locked.tex": 0o444} {
			if err := os.WriteFile(filepath.Join(dir, name), old, mode); err != nil {
				t.Fatal(err)
			}
		}
		before := contents(t, dir)
		err := save(dir, []manuscript.Edit{
			{Path: "a.tex", Before: old, After: text}, {Path: "b.tex", Before: old}, {Path: "new/folder/d.tex", After: text}, last,
		})
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "No file was changed") {
			t.Errorf("got %v, want %s", err, want)
		}
		if diff := cmp.Diff(before, contents(t, dir)); diff != "" {
			t.Errorf("%s: %s", want, diff)
		}
	}
}
