package main

import (
	"bytes"
	"cmp"
	"crypto/rand"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"neuralmind/schema/project"
	"neuralmind/scripts/internal/suite"
)

// sessionPrompts has, on each line, a question's family and id, and a model-written prompt for a task in its first gold file.
//
//go:embed sessions.tsv
var sessionPrompts string

const (
	sessionsPerTask = 3
	topFiles        = 3
)

// task is work that is asked for with prompt, and later asked about with the question.
type task struct {
	suite.Question
	prompt string
}

func (t task) file() string { return t.Gold[0].Path }

// lifting counts what sessions did to the rankings.
type lifting struct {
	tasks, lifted, better, worse int
	// before and after are the reciprocal ranks of the questions that no session was about.
	before, after []float64
}

func measureSessions(b *bench) (*table, error) {
	driver, err := b.ours()
	if err != nil {
		return nil, err
	}
	driver = ours{driver.with("NEURALMIND_HISTORY=0", "NEURALMIND_NAMESPACE=bench", "NEURALMIND_HOOK_TIMEOUT=60")}
	t := &table{title: "Three sessions on a task, then a reworded prompt", columns: []string{
		"Search by", "Repositories", "Tasks", "Lifted into the top three", "Other questions", "MRR before", "MRR after", "Better", "Worse"}}
	for _, label := range []string{"Words and vectors", "Words only"} {
		var total lifting
		repositories := 0
		for _, set := range b.sets {
			counted := total.tasks
			if err := total.add(b, driver, set); err != nil {
				return nil, err
			}
			repositories += min(1, total.tasks-counted)
		}
		t.add(label, fmt.Sprint(repositories), fmt.Sprint(total.tasks), fmt.Sprint(total.lifted), fmt.Sprint(len(total.before)),
			fmt.Sprintf("%.3f", suite.Mean(total.before)), fmt.Sprintf("%.3f", suite.Mean(total.after)), fmt.Sprint(total.better), fmt.Sprint(total.worse))
		driver = driver.wordsOnly()
	}
	t.note("History is off. A task is a question whose first gold file is not in the top three; that question is the reworded prompt.")
	t.note("The sessions' prompts are model-written and model-labelled. Each session reads the two top files and the right one, and edits that.")
	t.note("All tasks of a repository share one memory.")
	return t, nil
}

func tasksOf(set suite.Set) (tasks []task, others []suite.Question) {
	for _, q := range set.Questions {
		_, rest, found := strings.Cut("\n"+sessionPrompts, "\n"+set.Family+"\t"+q.ID+"\t")
		if prompt, _, _ := strings.Cut(rest, "\n"); found {
			tasks = append(tasks, task{q, prompt})
		} else {
			others = append(others, q)
		}
	}
	return tasks, others
}

func (l *lifting) add(b *bench, driver ours, set suite.Set) (err error) {
	tasks, others := tasksOf(set)
	if len(tasks) == 0 {
		return nil
	}
	root, err := suite.Workspace{Folder: b.Work, Repos: b.Repos}.Root(set)
	if err != nil {
		return err
	}
	if err := errors.Join(driver.buildWithVectors(root), forget(root)); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, forget(root)) }()
	var failure error
	rank := func(q suite.Question) []string {
		hits, err := ours{driver.with("NEURALMIND_NO_LEARN=1")}.search(root, q.Text, suite.Depth)
		failure = cmp.Or(failure, err)
		return suite.Files(hits)
	}
	top := func(t task) []string { files := rank(t.Question); return files[:min(len(files), topFiles)] }
	before, distractors := make([]float64, len(others)), map[string][]string{}
	for i, q := range others {
		before[i] = q.ReciprocalRank(rank(q))
	}
	tasks = slices.DeleteFunc(tasks, func(t task) bool { distractors[t.ID] = top(t); return slices.Contains(distractors[t.ID], t.file()) })
	for _, t := range slices.Repeat(tasks, sessionsPerTask) {
		failure = cmp.Or(failure, driver.work(root, t, distractors[t.ID]))
	}
	if failure != nil {
		return failure
	}
	for _, t := range tasks {
		lifted := slices.Contains(top(t), t.file())
		b.progress("%s: lifted: %v", t.ID, lifted)
		l.tasks, l.lifted = l.tasks+1, l.lifted+oneIf(lifted)
	}
	for i, q := range others {
		after := q.ReciprocalRank(rank(q))
		if after < before[i] {
			b.progress("%s fell from %.2f to %.2f", q.ID, before[i], after)
		}
		l.before, l.after = append(l.before, before[i]), append(l.after, after)
		l.better, l.worse = l.better+oneIf(after > before[i]), l.worse+oneIf(after < before[i])
	}
	return failure
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

// toolPayload is what Claude Code sends after a tool.
type toolPayload struct {
	promptPayload
	Tool  string `json:"tool_name,omitempty"`
	Input struct {
		File string `json:"file_path"`
	} `json:"tool_input,omitzero"`
}

// work sends one session through the real hooks. No file is really changed.
func (o ours) work(root string, t task, distractors []string) (err error) {
	session := rand.Text()
	send := func(action, event, prompt, tool, file string) {
		payload := toolPayload{promptPayload: promptPayload{event, session, root, prompt}, Tool: tool}
		payload.Input.File = file
		data, _ := json.Marshal(payload) // strings always encode
		command := o.command("_hook", action)
		command.Stdin = bytes.NewReader(data)
		_, failure := output(command)
		err = cmp.Or(err, failure)
	}
	send("prompt-submit", "UserPromptSubmit", t.prompt, "", "")
	for _, file := range append(slices.Clone(distractors[:min(len(distractors), 2)]), t.file()) {
		send("compress-read", "PostToolUse", "", "Read", filepath.Join(root, file))
	}
	send("edit-activity", "PostToolUse", "", "Edit", filepath.Join(root, t.file()))
	send("stop", "Stop", "", "", "")
	return err
}

// forget deletes a checkout's memory.
func forget(root string) error {
	p, err := project.Find(root)
	if err != nil {
		return err
	}
	for _, name := range []string{"memory.sqlite", "memory.sqlite-wal", "memory.sqlite-shm", "memory-queue"} {
		err = errors.Join(err, os.RemoveAll(filepath.Join(p.SharedDir(), name)))
	}
	return err
}
