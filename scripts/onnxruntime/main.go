// Command onnxruntime obtains the ONNX Runtime library from its makers' PyPI or
// npm package, through the user's own client and its settings.
//
// It also writes FILE.licence, if the package has the licence and notices.
//
// Usage: onnxruntime FILE [OS/ARCH]
package main

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"neuralmind/schema/safefile"
)

func main() {
	if len(os.Args) != 2 && len(os.Args) != 3 {
		fmt.Fprintln(os.Stderr, "usage: onnxruntime FILE [OS/ARCH]")
		os.Exit(2)
	}
	platform := runtime.GOOS + "/" + runtime.GOARCH
	if len(os.Args) == 3 {
		platform = os.Args[2]
	}
	if err := obtain(sourcesFor(platform), os.Args[1]); err != nil {
		fmt.Fprintln(os.Stderr, "onnxruntime:", err)
		os.Exit(1)
	}
}

// obtain writes the library from the first source that works.
func obtain(sources []source, destination string) error {
	failures := []error{errors.New("no package with the library could be had for this system")}
	for _, from := range sources {
		library, licence, err := from.fetch()
		if err == nil {
			if os.Remove(destination + ".licence"); licence != nil {
				err = safefile.Write(destination+".licence", licence)
			}
			return errors.Join(err, safefile.Write(destination, library), os.Chmod(destination, 0o755))
		}
		failures = append(failures, fmt.Errorf("  %s: %w", from.command[0], err))
	}
	return errors.Join(failures...)
}

func (s source) fetch() (library, licence []byte, err error) {
	folder, err := os.MkdirTemp("", "onnxruntime")
	if err != nil {
		return nil, nil, err
	}
	defer os.RemoveAll(folder)
	client := exec.Command(s.command[0], s.command[1:]...)
	client.Dir = folder
	if output, err := client.CombinedOutput(); err != nil {
		lines := strings.Split(strings.TrimSpace(string(output)), "\n")
		return nil, nil, fmt.Errorf("%w %s", err, lines[len(lines)-1])
	}
	archives, err := os.ReadDir(folder)
	if err != nil || len(archives) != 1 {
		return nil, nil, errors.Join(errors.New("the client did not leave exactly one archive"), err)
	}
	archive := filepath.Join(folder, archives[0].Name())
	library, err = s.extract(archive, s.member)
	if err != nil {
		return nil, nil, fmt.Errorf("reading %s: %w", archives[0].Name(), err)
	}
	if sum := fmt.Sprintf("%x", sha256.Sum256(library)); sum != s.sha256 {
		return nil, nil, fmt.Errorf("%s has the SHA-256 %s, not %s", s.member, sum, s.sha256)
	}
	for _, notice := range s.notices {
		text, err := s.extract(archive, notice)
		if err != nil {
			return nil, nil, fmt.Errorf("reading %s: %w", archives[0].Name(), err)
		}
		licence = append(append(licence, text...), '\n')
	}
	return library, licence, nil
}
