package main

import (
	"bytes"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"strings"

	"neuralmind/schema/record"
	"neuralmind/scripts/internal/suite"
)

// promptPayload is what Claude Code sends to the prompt hook.
type promptPayload struct {
	Event   string `json:"hook_event_name"`
	Session string `json:"session_id"`
	Folder  string `json:"cwd"`
	Prompt  string `json:"prompt"`
}

// promptReply runs the real hook in a session of its own, which has been given nothing yet.
func (o ours) promptReply(root, prompt string) (string, error) {
	payload, err := json.Marshal(promptPayload{"UserPromptSubmit", rand.Text(), root, prompt})
	if err != nil {
		return "", err
	}
	command := o.command("_hook", "prompt-submit")
	command.Stdin = bytes.NewReader(payload)
	reply, err := output(command)
	return string(reply), err
}

func measurePrompts(b *bench) (*table, error) {
	driver, err := b.ours()
	if err != nil {
		return nil, err
	}
	_, heldOut := suite.Halves(b.sets)
	// For each kind: the prompts, those that got the block, and those that did by words alone.
	counts := map[suite.PromptKind]*[3]int{suite.OnTopic: {}, suite.General: {}, suite.Foreign: {}}
	for _, asked := range heldOut {
		b.progress("%s-%s: %d prompts", asked.Family, asked.Name, len(asked.Prompts))
		root, err := suite.Workspace{Folder: b.Work, Repos: b.Repos}.Root(asked.Set)
		if err == nil {
			err = driver.buildWithVectors(root)
		}
		if err != nil {
			return nil, err
		}
		for _, prompt := range asked.Prompts {
			counts[prompt.Kind][0]++
			for i, variant := range []ours{driver, driver.wordsOnly()} {
				reply, err := variant.promptReply(root, prompt.Text)
				if err != nil {
					return nil, err
				}
				if strings.Contains(reply, record.PromptHeading) {
					counts[prompt.Kind][i+1]++
				}
			}
		}
	}
	return promptsTable(*counts[suite.OnTopic], *counts[suite.General], *counts[suite.Foreign]), nil
}

func promptsTable(onTopic, general, foreign [3]int) *table {
	t := &table{title: "The prompt hook on held-out prompts", columns: []string{"Prompts", "Count", "Right", "Right, words only"}}
	row := func(label string, total, withVectors, wordsOnly int) {
		share := func(n int) string { return fmt.Sprintf("%.1f%%", 100*float64(n)/float64(total)) }
		t.add(label, fmt.Sprint(total), share(withVectors), share(wordsOnly))
	}
	silent := func(label string, c [3]int) { row(label, c[0], c[0]-c[1], c[0]-c[2]) }
	row("On topic: gets the block", onTopic[0], onTopic[1], onTopic[2])
	silent("Off topic: gets silence", [3]int{general[0] + foreign[0], general[1] + foreign[1], general[2] + foreign[2]})
	silent("- "+string(suite.General), general)
	silent("- "+string(suite.Foreign), foreign)
	t.note("The gate and its threshold were fitted on the other half of the repositories and of the off-topic prompts.")
	t.note("Off-topic prompts are model-written and model-labelled, and each general one is put to more than one repository.")
	return t
}
