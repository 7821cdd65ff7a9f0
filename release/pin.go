package main

import (
	"errors"
	"os"
	"regexp"
	"strings"
)

// pin makes both forms of the Action run prebuilt code, since every label click
// is a run: action.yml names the image, and native/release.txt the archives.
func pin(image, downloads string, archives []archive) error {
	action, err := os.ReadFile("action.yml")
	if err != nil {
		return err
	}
	imageLine := regexp.MustCompile(`(?m)^  image: .*$`)
	if len(imageLine.FindAll(action, -1)) != 1 {
		return errors.New("action.yml: cannot tell which line names the image; keep one `image:` line, under `runs:`")
	}
	action = imageLine.ReplaceAllLiteral(action, []byte("  image: docker://"+image))
	if err := os.WriteFile("action.yml", action, 0o644); err != nil {
		return err
	}
	return os.WriteFile("native/release.txt", checksums(archives, strings.TrimSuffix(downloads, "/")+"/"), 0o644)
}
