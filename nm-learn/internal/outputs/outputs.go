// Package outputs keeps what shell commands printed, as plain files in the
// checkout's state folder that a user or an agent can open.
package outputs

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"neuralmind/schema/cli"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/redact"
	"neuralmind/schema/safefile"
)

const (
	lastName  = "last_output.json"
	wholeName = "bash_outputs"
	// keptWhole is how many outputs that were trimmed stay.
	keptWhole  = 20
	maxCommand = 500
)

// Keeper stores a project's outputs.
type Keeper struct {
	Project project.Project
	// MaxBytes bounds one output.
	MaxBytes int
	Unmasked bool
}

// Keep stores an output as the last one. If it has a trimmed form and fits, it
// also gets a file that later ones leave alone, and a replacement that names that file.
func (k Keeper) Keep(output record.Output) (*record.Replacement, error) {
	if err := safefile.CheckDir(k.Project.StateDir()); err != nil {
		return nil, err
	}
	trimmed := output.Trimmed
	output.Trimmed, output.Redacted, output.Time = nil, []string{}, float64(time.Now().UnixMilli())/1000
	if !k.Unmasked {
		for _, text := range []*string{&output.Command, &output.Stdout, &output.Stderr} {
			masked := redact.Mask(*text)
			output.Redacted = append(output.Redacted, newKinds(*text, masked)...)
			*text = masked
		}
		slices.Sort(output.Redacted)
		output.Redacted = slices.Compact(output.Redacted)
	}
	output.Command = shorten(output.Command, maxCommand)
	if total := len(output.Stdout) + len(output.Stderr); total > k.MaxBytes {
		share := int(int64(k.MaxBytes) * int64(len(output.Stdout)) / int64(total))
		output.Stdout, output.Stderr, trimmed = shorten(output.Stdout, share), shorten(output.Stderr, k.MaxBytes-share), nil
	}
	data, err := json.Marshal(output)
	if err == nil {
		err = safefile.Write(filepath.Join(k.Project.StateDir(), lastName), data)
	}
	if err != nil || trimmed == nil {
		return nil, err
	}
	path, err := k.keepWhole(output)
	if err != nil {
		return nil, err
	}
	return &record.Replacement{Text: trimmed.Stdout + "\n[neuralmind: the full output is in " + path + "]", Stderr: trimmed.Stderr}, nil
}

// newKinds names the secrets that masking found.
func newKinds(text, masked string) (kinds []string) {
	const marker = "[REDACTED:"
	if text == masked {
		return nil
	}
	for _, after := range strings.Split(masked, marker)[1:] {
		if kind, _, closed := strings.Cut(after, "]"); closed && len(kind) < 40 {
			kinds = append(kinds, kind)
		}
	}
	return kinds
}

// shorten cuts the middle out of a text, so that it fits in limit bytes.
func shorten(text string, limit int) string {
	const gap = "\n[neuralmind: the middle was cut]\n"
	half := (limit - len(gap)) / 2
	switch {
	case len(text) <= limit:
		return text
	case half <= 0:
		return strings.ToValidUTF8(text[:limit], "")
	}
	return strings.ToValidUTF8(text[:half]+gap+text[len(text)-half:], "")
}

func (k Keeper) keepWhole(output record.Output) (path string, err error) {
	dir := filepath.Join(k.Project.StateDir(), wholeName)
	if err := safefile.Mkdir(dir); err != nil {
		return "", err
	}
	older, _ := fs.Glob(os.DirFS(dir), "*.log") // fails only for a bad pattern
	for _, name := range older[:max(0, len(older)-keptWhole+1)] {
		os.Remove(filepath.Join(dir, name)) // another hook may have been first
	}
	path = filepath.Join(dir, fmt.Sprintf("%d-%d.log", time.Now().UnixMicro(), os.Getpid()))
	return path, safefile.Write(path, []byte(output.Stdout+output.Stderr))
}

// Last returns the output that was kept last.
func Last(p project.Project) (output record.Output, err error) {
	path := filepath.Join(p.StateDir(), lastName)
	var data []byte
	if err = safefile.CheckDir(p.StateDir()); err == nil {
		data, err = safefile.Read(path)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return output, err
	}
	if json.Unmarshal(data, &output) != nil {
		return output, cli.Exitf(cli.ExitNotFound, `no cached output found at %s; it is kept once an agent with hooks runs a shell command ("neuralmind init" sets them up)`, path)
	}
	return output, nil
}

// Clear deletes all that was kept.
func Clear(p project.Project) error {
	if safefile.CheckDir(p.StateDir()) != nil {
		return nil
	}
	return errors.Join(os.RemoveAll(filepath.Join(p.StateDir(), lastName)), os.RemoveAll(filepath.Join(p.StateDir(), wholeName)))
}
