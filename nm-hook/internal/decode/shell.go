package decode

import (
	"cmp"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"mvdan.cc/sh/v3/syntax"

	"neuralmind/nm-hook/internal/protocol"
	"neuralmind/nm-hook/internal/shell"
	"neuralmind/schema/record"
	"neuralmind/schema/redact"
)

const (
	// recently is how long ago a command that failed is taken to have started.
	recently = 10 * time.Minute
	// minSaving is the fewest bytes that trimming must save to be worth its note.
	minSaving = 300
	// maxError is how much of a failed command's output its event carries, from the end.
	maxError = 4 << 10
)

func (c *call) shell(t tool) {
	output := record.Output{Command: commandLine(t.input)}
	if strings.TrimSpace(output.Command) == "" {
		return
	}
	output.Printed, output.ExitCode = outcome(t)
	effects := shell.Analyze(output.Command, c.absolute(t.input.text("workdir", "working_directory", "cwd", "dir_path", "directory")))
	foundNothing := output.ExitCode == 1 && output.Printed == record.Printed{} &&
		slices.ContainsFunc(effects.Actions, func(a shell.Action) bool { return a.Kind == record.EventSearch })
	failed := output.ExitCode != 0 && !foundNothing && !c.payload["is_interrupt"].Bool()
	if len(effects.Own) == 0 {
		event := record.Event{Kind: record.EventCommand, Text: withoutHereDocuments(output.Command)}
		if failed {
			event.ExitCode, event.Error = output.ExitCode, lastLines(BeforeInjected(output.Stdout+"\n"+output.Stderr))
		}
		c.emit(event)
	}
	for _, action := range effects.Actions {
		c.act(action, output.ExitCode != 0)
	}
	if c.trim && output.ExitCode == 0 {
		c.trimLog(t, &output)
	}
	if !slices.Contains(effects.Own, "neuralmind last") { // which would replace what it shows
		c.records = append(c.records, output)
	}
}

// withoutHereDocuments cuts a command after the line that opens one, since what follows is usually a file's content.
func withoutHereDocuments(command string) string {
	before, after, _ := strings.Cut(command, "<<")
	if rest, _, more := strings.Cut(after, "\n"); more {
		return before + "<<" + rest + " …"
	}
	return command
}

// commandLine also takes a command that is given as a list of words.
func commandLine(input object) string {
	command := input.value("command", "cmd")
	if !command.IsArray() {
		return command.Str
	}
	var words []string
	for _, word := range command.Array() {
		quoted, _ := syntax.Quote(word.Str, syntax.LangBash) // only a null byte fails, and no command holds one
		words = append(words, quoted)
	}
	return strings.Join(words, " ")
}

// outcome finds a command's output and exit code, which each agent reports in its own way.
func outcome(t tool) (printed record.Printed, code int) {
	printed = record.Printed{Stdout: t.response.text("stdout", "output", "aggregated_output"), Stderr: t.response.text("stderr")}
	code = t.response.number("exit_code", "exitCode")
	if !t.response.has("stdout", "output", "aggregated_output", "stderr", "exit_code", "exitCode") {
		printed.Stdout, code = withoutExitLine(cmp.Or(plainText(t.response["llmContent"]), t.problem, t.result.Str))
	} else if t.problem != "" {
		printed.Stderr = cmp.Or(printed.Stderr, t.problem)
	}
	if code == 0 && t.failed {
		code = 1
	}
	return printed, code
}

// withoutExitLine takes the exit code out of a report in prose, where it is among the first or last lines.
func withoutExitLine(report string) (rest string, code int) {
	const edge = 300
	for _, label := range []string{"Exit code ", "Exit code: ", "Exit Code: ", "Process exited with code "} {
		at := strings.Index("\n"+report[:min(len(report), edge)], "\n"+label)
		if last := strings.LastIndex(report, "\n"+label); at < 0 && last >= max(0, len(report)-edge) {
			at = last + 1
		}
		if at < 0 {
			continue
		}
		number, after, _ := strings.Cut(report[at+len(label):], "\n")
		if code, err := strconv.Atoi(strings.TrimSpace(number)); err == nil {
			return report[:at] + after, code
		}
	}
	return report, 0
}

// lastLines keeps the end of a text, where programs say what went wrong. It is
// masked first, since half a secret would no longer be recognised.
func lastLines(text string) string {
	if len(text) <= maxError {
		return text
	}
	text = redact.Mask(text)
	text = text[max(0, len(text)-maxError):]
	return strings.ToValidUTF8(text[strings.IndexByte(text, '\n')+1:], "")
}

// act notes what a command line did. One that failed may have stopped before an edit.
func (c *call) act(action shell.Action, failed bool) {
	info, err := os.Stat(action.Path)
	switch action.Kind {
	case record.EventSearch:
		c.search(action.Pattern, action.Path)
	case record.EventRead:
		if path, ok := c.relative(action.Path); ok && err == nil && info.Mode().IsRegular() {
			c.emit(record.Event{Kind: record.EventRead, Path: path, Lines: action.Lines})
		}
	case record.EventEdit:
		if !failed || err == nil && time.Since(info.ModTime()) < recently {
			c.edited(action.Path, action.Lines, action.Hunks)
		}
	}
}

func (c *call) trimLog(t tool, output *record.Output) {
	trim := shell.Trimmer(output.Command)
	whole := t.response.has("stdout") && !t.response["interrupted"].Bool() && t.response.text("persistedOutputPath", "backgroundTaskId") == ""
	if trim == nil || !whole || c.hook.Agent != protocol.Claude {
		return
	}
	trimmed := record.Printed{Stdout: trim(output.Stdout), Stderr: trim(output.Stderr)}
	if len(output.Stdout)+len(output.Stderr)-len(trimmed.Stdout)-len(trimmed.Stderr) >= minSaving {
		output.Trimmed, c.hook.Result = &trimmed, t.response.without("stdout", "stderr")
	}
}
