package httpserver

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/shell"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/neuralmind/internal/serving"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
	"neuralmind/schema/settings"
)

const editorAdvice = `start "neuralmind serve" with one that has a window, as in --editor code, or set serve.editor`

// Editors, by how they take a line.
const (
	gotoEditors     = "code code-insiders codium cursor windsurf"
	colonEditors    = "subl sublime_text zed hx"
	lineFlagEditors = "idea goland pycharm webstorm phpstorm clion rubymine rider studio kate mate"
	plusEditors     = "vi vim nvim gvim mvim emacs emacsclient gedit nano pico micro kak joe"

	terminalEditors = "vi vim nvim nano pico micro kak joe hx ed"
)

type place struct {
	Path string `json:"path" jsonschema_description:"From the project's root"`
	Line uint   `json:"line,omitempty"`
}

type opened struct {
	place
	Editor string `json:"editor"`
}

func (s *server) open(r *http.Request, at place) (opened, error) {
	if err := s.checkIndexed(r.Context(), at.Path); err != nil {
		return opened{}, err
	}
	at.Line = max(at.Line, 1)
	file, _ := s.project.Abs(at.Path) // absolute, so no name is read as a flag
	editor := cmp.Or(s.editor, settings.Own(settings.Editor).Text, os.Getenv("VISUAL"), os.Getenv("EDITOR"))
	words, err := editorCommand(editor, file, int(at.Line))
	if err == nil {
		err = startApart(exec.Command(words[0], words[1:]...))
	}
	if err != nil {
		return opened{}, serving.Fail(codeNoEditor, "%v; %s", err, editorAdvice)
	}
	return opened{at, filepath.Base(words[0])}, nil
}

func (s *server) checkIndexed(ctx context.Context, path string) error {
	if err := checkValue(s.project, "file", path); err != nil {
		return serving.Invalid(`"path" must be a file of the project, from its root, and %q is not`, path)
	}
	_, err := s.inTurn(ctx, func(session *command.Session) (any, error) {
		file, err := command.RunFor[record.File](ctx, session, pipeline.Of(pipeline.Index.With("dump", "--path="+path, s.project.Root)))
		if _, unknown := pipeline.FailedWith(err, cli.ExitNotFound); unknown || err == nil && file.Path != path {
			return nil, serving.Fail(serving.CodeNotFound, "%s is not in the index, and only files that are can be opened", path)
		}
		if location, _ := s.project.Abs(path); err == nil && !isRegular(location) {
			return nil, serving.Fail(serving.CodeNotFound, "%s has been moved or deleted", path)
		}
		return nil, err
	})
	return serving.BlameMissingIndex(s.project, err)
}

func isRegular(location string) bool {
	info, err := os.Stat(location)
	return err == nil && info.Mode().IsRegular()
}

// editorCommand splits the user's command as a shell would, though none runs, and adds the place.
func editorCommand(editor, file string, line int) ([]string, error) {
	words, err := shell.Fields(editor, nil)
	if _, missing := exec.LookPath(editor); missing == nil {
		words, err = []string{editor}, nil // its path may hold spaces
	}
	switch {
	case err != nil:
		return nil, fmt.Errorf("the editor %q cannot be read as a command (%w)", editor, err)
	case len(words) == 0:
		return nil, errors.New("no editor is set")
	case needsTerminal(words):
		return nil, fmt.Errorf("%s needs a terminal, which a page cannot give it", programName(words[0]))
	}
	for _, word := range slices.Backward(words) { // the editor may follow a terminal, as in "xterm -e vim"
		switch name := programName(word); {
		case isAmong(name, gotoEditors):
			return append(words, "--goto", fmt.Sprint(file, ":", line)), nil
		case isAmong(name, colonEditors):
			return append(words, fmt.Sprint(file, ":", line)), nil
		case isAmong(name, lineFlagEditors):
			return append(words, "--line", strconv.Itoa(line), file), nil
		case isAmong(name, plusEditors):
			return append(words, "+"+strconv.Itoa(line), file), nil
		}
	}
	return append(words, file), nil
}

// programName also reads "vim.basic", "idea.sh" and "idea64.exe".
func programName(word string) string {
	name, _, _ := strings.Cut(strings.ToLower(filepath.Base(word)), ".")
	return strings.TrimSuffix(name, "64")
}

func needsTerminal(words []string) bool {
	has := func(flags string) bool {
		return slices.ContainsFunc(words[1:], func(word string) bool { return isAmong(word, flags) })
	}
	name := programName(words[0])
	if strings.HasPrefix(name, "emacs") {
		return has("-nw -t --tty --no-window-system")
	}
	return isAmong(name, terminalEditors) && !has("-g --remote --remote-silent --remote-tab --remote-tab-silent")
}
