// Command onnxruntime obtains the ONNX Runtime library from its makers' PyPI or
// npm package, through the user's own client and its settings.
//
// Usage: onnxruntime FILE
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
	if len(os.Args) != 2 {
		fmt.Fprintln(os.Stderr, "usage: onnxruntime FILE")
		os.Exit(2)
	}
	if err := obtain(sourcesFor(runtime.GOOS+"/"+runtime.GOARCH), os.Args[1]); err != nil {
		fmt.Fprintln(os.Stderr, "onnxruntime:", err)
		os.Exit(1)
	}
}

// obtain writes the library from the first source that works.
func obtain(sources []source, destination string) error {
	failures := []error{errors.New("no package with the library could be had for this system")}
	for _, from := range sources {
		library, err := from.fetch()
		if err == nil {
			return errors.Join(safefile.Write(destination, library), os.Chmod(destination, 0o755))
		}
		failures = append(failures, fmt.Errorf("  %s: %w", from.command[0], err))
	}
	return errors.Join(failures...)
}

func (s source) fetch() ([]byte, error) {
	folder, err := os.MkdirTemp("", "onnxruntime")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	client := exec.Command(s.command[0], s.command[1:]...)
	client.Dir = folder
	if output, err := client.CombinedOutput(); err != nil {
		lines := strings.Split(strings.TrimSpace(string(output)), "\n")
		return nil, fmt.Errorf("%w %s", err, lines[len(lines)-1])
	}
	archives, err := os.ReadDir(folder)
	if err != nil || len(archives) != 1 {
		return nil, errors.Join(errors.New("the client did not leave exactly one archive"), err)
	}
	library, err := s.extract(filepath.Join(folder, archives[0].Name()), s.member)
	if err != nil {
		return nil, fmt.Errorf("reading %s: %w", archives[0].Name(), err)
	}
	if sum := fmt.Sprintf("%x", sha256.Sum256(library)); sum != s.sha256 {
		return nil, fmt.Errorf("%s has the SHA-256 %s, not %s", s.member, sum, s.sha256)
	}
	return library, nil
}
