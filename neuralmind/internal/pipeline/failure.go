package pipeline

import (
	"bytes"
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strings"

	"neuralmind/schema/cli"
)

// maxLastWords is how much of a stage's standard error is kept.
const maxLastWords = 2000

type process struct {
	stage     Stage
	cmd       *exec.Cmd
	lastWords tail
	// killed is set when the driver ended the process.
	killed bool
	// replaced is set for a command of the user's, whose shell signs its complaints with the tool's name.
	replaced bool
}

func (p *process) failed() bool { return !p.cmd.ProcessState.Success() }

func anyFailed(processes []*process) bool { return slices.ContainsFunc(processes, (*process).failed) }

// stacksStart follows the cause of a Go program's crash. What comes last in such a dump says nothing.
const stacksStart = "\n\ngoroutine "

// tail keeps the end of what is written to it, or of a crash, the cause and the first frames.
type tail []byte

func (t *tail) Write(data []byte) (int, error) {
	*t = append(*t, data...)
	start := len(*t) - maxLastWords
	if stacks := bytes.Index(*t, []byte(stacksStart)); stacks >= 0 {
		start = stacks - maxLastWords/2
	}
	*t = (*t)[max(0, start):]
	*t = (*t)[:min(len(*t), maxLastWords)]
	return len(data), nil
}

// Failure is the stage that broke a pipeline.
type Failure struct {
	Stage Stage
	// Code is its exit code, or -1 if a signal ended it.
	Code int
	// Outcome says how it ended, and LastWords what it last wrote to standard error.
	Outcome, LastWords string
	// Refused is set when the stage did not break, but ended with an error message of its own.
	Refused bool
}

// Error names the stage only if it broke: a refusal is about what the user asked, and they ran no stage.
func (f *Failure) Error() string {
	if f.Refused {
		return f.LastWords
	}
	name := string(f.Stage.Tool)
	if len(f.Stage.Args) > 0 {
		name += " " + f.Stage.Args[0]
	}
	if f.LastWords == "" {
		return fmt.Sprintf("%s failed (%s)", name, f.Outcome)
	}
	return fmt.Sprintf("%s failed (%s): %s", name, f.Outcome, f.LastWords)
}

// FailedWith returns the failure behind err, if its stage exited with the given code.
func FailedWith(err error, code int) (*Failure, bool) {
	failure, ok := errors.AsType[*Failure](err)
	return failure, ok && failure.Code == code
}

// blame finds the cause among the stages that fell with it: those before it lost
// their reader, and those after it saw their input stop short.
func (r *Running) blame(order []*process, readErr error) error {
	for _, p := range order {
		state := p.cmd.ProcessState
		if p.failed() && !p.killed && !lostReader(state) && state.ExitCode() != cli.ExitTruncated {
			return p.failure(state.String())
		}
	}
	for i, p := range r.processes[1:] {
		if p.cmd.ProcessState.ExitCode() == cli.ExitTruncated {
			return r.processes[i].failure(errNoEnd.Error())
		}
	}
	if readErr == nil {
		readErr = errors.New("it ended before its input did")
	}
	return r.processes[len(r.processes)-1].failure(readErr.Error())
}

func (p *process) failure(outcome string) *Failure {
	words := strings.TrimSpace(strings.ToValidUTF8(string(p.lastWords), ""))
	words, signed := strings.CutPrefix(words, string(p.stage.Tool)+": ")
	code := p.cmd.ProcessState.ExitCode()
	refused := signed && !p.replaced && code > 0 || code == cli.ExitNotFound && words != ""
	return &Failure{Stage: p.stage, Code: code, Outcome: outcome, LastWords: words, Refused: refused}
}
