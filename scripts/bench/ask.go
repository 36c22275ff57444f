package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"

	"neuralmind/scripts/internal/bank"
	"neuralmind/scripts/internal/suite"
)

// askTally counts what came of some questions. An answered trap is wrong too.
type askTally struct{ right, refused, wrong, questions, trapsRefused, traps int }

func (a askTally) plus(b askTally) askTally {
	return askTally{a.right + b.right, a.refused + b.refused, a.wrong + b.wrong, a.questions + b.questions, a.trapsRefused + b.trapsRefused, a.traps + b.traps}
}

func (a askTally) row(label string) []string {
	right := fmt.Sprintf("%d of %d (%.1f%%)", a.right, a.questions, 100*float64(a.right)/float64(max(a.questions, 1)))
	return []string{label, right, strconv.Itoa(a.refused), strconv.Itoa(a.wrong), fmt.Sprintf("%d of %d", a.trapsRefused, a.traps)}
}

func measureAsk(b *bench) (*table, error) {
	sets, err := bank.Read(b.Bank)
	if err != nil {
		return nil, err
	}
	t := &table{title: "Exact answers", columns: []string{"Questions", "Answered rightly", "Refused", "WRONG", "Traps refused"}}
	var all askTally
	halves := map[string]askTally{}
	for _, set := range sets {
		tallies, err := b.askSet(set)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", set.Name(), err)
		}
		for i, half := range set.Halves {
			t.add(tallies[i].row(set.Name() + ", " + half.Name)...)
			halves[half.Name], all = halves[half.Name].plus(tallies[i]), all.plus(tallies[i])
		}
	}
	for _, name := range slices.Sorted(maps.Keys(halves)) {
		t.add(halves[name].row("All " + name)...)
	}
	if len(halves) > 1 {
		t.add(all.row("All")...)
	}
	t.note("Model-labelled questions, put to `ask --json` with each menu as `source add` wrote it. The right answers come from sqlite3, go/types and git.")
	t.note("WRONG includes answers to traps. Each failure is listed on standard error.")
	return t, nil
}

// askSet returns a tally for each half.
func (b *bench) askSet(set bank.Set) (tallies []askTally, err error) {
	scratch, err := os.MkdirTemp("", "ask")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	e, err := b.examiner(set, scratch)
	if err != nil {
		return nil, err
	}
	for _, half := range set.Halves {
		e.label, e.tally = set.Name()+", "+half.Name, askTally{questions: len(half.Questions), traps: len(half.Traps)}
		for _, question := range half.Questions {
			err = errors.Join(err, e.question(question))
		}
		for _, trap := range half.Traps {
			err = errors.Join(err, e.trap(trap))
		}
		tallies = append(tallies, e.tally)
	}
	return tallies, err
}

// examiner puts questions to one project, and keeps the score.
type examiner struct {
	*bench
	driver    program
	reference bank.Reference
	label     string
	tally     askTally
}

// examiner sets a project up in an empty folder.
func (b *bench) examiner(set bank.Set, scratch string) (*examiner, error) {
	root := filepath.Join(scratch, set.Name())
	driver, err := b.program("ask", filepath.Join(b.Bin, "neuralmind"), "NEURALMIND_VECTORS=off", "HOME="+scratch)
	if err := errors.Join(err, os.Mkdir(root, 0o700)); err != nil {
		return nil, err
	}
	driver.home = root // where it runs
	if err := set.Install(suite.Workspace{Folder: b.Work, Repos: b.Repos}, root); err != nil {
		return nil, err
	}
	reference, err := set.Reference(b.ctx, root, filepath.Join(scratch, "reference.sqlite"))
	if err != nil {
		return nil, err
	}
	first := []string{"source", "add", filepath.Base(set.File)}
	if set.File == "" {
		first = []string{"build"}
	}
	_, err = driver.output(first...)
	return &examiner{bench: b, driver: driver, reference: reference}, err
}

func (e *examiner) question(question bank.Question) error {
	want, err := e.reference.Rows(e.ctx, question.SQL)
	if err != nil {
		return err
	}
	reply, err := e.ask(question.Ask)
	if err != nil {
		return err
	}
	if reply.refused() {
		e.tally.refused++
		e.progress("%s: refused %q: %s", e.label, question.Ask, reply.Error)
	} else if difference := bank.Compare(want, reply.rows(), question.Ordered); difference != nil {
		e.wrong(question.Ask, reply, difference.Error())
	} else {
		e.tally.right++
	}
	return nil
}

func (e *examiner) trap(trap bank.Trap) error {
	reply, err := e.ask(trap.Ask)
	if err != nil {
		return err
	}
	if reply.refused() {
		e.tally.trapsRefused++
	} else {
		e.wrong(trap.Ask, reply, "a trap: "+trap.Why)
	}
	return nil
}

func (e *examiner) wrong(question string, reply envelope, why string) {
	e.tally.wrong++
	e.progress("%s: WRONG %q, read as %q: %s", e.label, question, reply.Reading, why)
}

// ask fails unless the program answers and exits 0, or refuses and exits 1: a crash is no refusal.
func (e *examiner) ask(question string) (reply envelope, err error) {
	command := e.driver.command("ask", "--json", "--", question)
	data, err := command.Output()
	status := command.ProcessState.ExitCode()
	if json.Unmarshal(data, &reply) == nil && status == count(reply.refused()) && reply.refused() == (reply.Results == nil) {
		return reply, nil
	}
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		data = append(data, exit.Stderr...)
	}
	return reply, errors.Join(fmt.Errorf("%q got neither an answer nor a refusal: %.400s", question, data), err)
}

// envelope is the output of "ask --json".
type envelope struct {
	Mode, Reading, Error string
	Results              []map[string]any
}

func (e envelope) refused() bool { return e.Mode == "refused" }

func (e envelope) rows() (rows [][]any) {
	for _, result := range e.Results {
		var row []any
		for _, column := range slices.Sorted(maps.Keys(e.Results[0])) {
			row = append(row, result[column])
		}
		rows = append(rows, row)
	}
	return rows
}
