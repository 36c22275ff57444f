package main

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"time"

	"neuralmind/schema/record"
	"neuralmind/scripts/internal/suite"
)

var locomo = suite.Repository{GitHub: "snap-research/locomo", Commit: "e76cdff4a04fce19090596d49862fe87a5c15aaa"}

const (
	// The categories of the questions that one turn answers, and that none does.
	singleHop, adversarial = 4, 5
	// tuningConversations is how many, from the first, the weights were fitted on.
	tuningConversations = 5
)

// savedLesson is a line for "lessons import".
type savedLesson struct {
	ID      string `json:"id,omitempty"`
	Content string `json:"content"`
	Created string `json:"created,omitempty"`
	record.Embedding
}

// conversation is one of LoCoMo's, with a lesson for each turn.
type conversation struct {
	turns     []savedLesson
	questions []turnQuestion
}

type turnQuestion struct {
	Question string
	Evidence []string
	Category int
}

func measureLoCoMo(b *bench) (*table, error) {
	driver, err := b.ours()
	if err != nil {
		return nil, err
	}
	conversations, err := b.conversations()
	if err != nil {
		return nil, err
	}
	var sums [2]struct{ questions, both, words float64 }
	for i, c := range conversations {
		b.progress("locomo: conversation %d of %d", i+1, len(conversations))
		root, _, err := b.lessonStore(driver, "locomo", c.turns)
		if err != nil {
			return nil, err
		}
		both, bothErr := c.evidenceFound(driver, root)
		words, wordsErr := c.evidenceFound(driver.wordsOnly(), root)
		if err := errors.Join(bothErr, wordsErr); err != nil {
			return nil, err
		}
		sum := &sums[min(1, i/tuningConversations)]
		sum.questions, sum.both, sum.words = sum.questions+float64(len(c.questions)), sum.both+both, sum.words+words
	}
	t := &table{title: "Evidence recall@5 on LoCoMo", columns: []string{"Conversations", "Words and vectors", "Words alone"}}
	for i, half := range []string{"First five, tuned on", "Last five, held out"} {
		t.addScores(fmt.Sprintf("%s (%.0f questions)", half, sums[i].questions), []float64{sums[i].both / sums[i].questions, sums[i].words / sums[i].questions})
	}
	t.note("The mean share of a question's evidence turns among the five that `recall` gives, for the questions of categories 1-4 that name any.")
	t.note("Each conversation is a memory of its own, filled by `lessons import` with a lesson for each turn: speaker, text and date.")
	return t, nil
}

// evidenceFound sums, over the questions, the share of the evidence that is recalled.
func (c conversation) evidenceFound(driver ours, root string) (sum float64, err error) {
	for _, q := range c.questions {
		var recalled []savedLesson
		if err := driver.decode(&recalled, "recall", "--json", "--limit=5", "--project", root, "--", q.Question); err != nil {
			return 0, err
		}
		for _, lesson := range recalled {
			if slices.Contains(q.Evidence, lesson.ID) {
				sum += 1 / float64(len(q.Evidence))
			}
		}
	}
	return sum, nil
}

// lessonStore makes a new repository whose memory holds the lessons with their vectors, and returns the seconds that importing took.
func (b *bench) lessonStore(driver ours, name string, lessons []savedLesson) (root string, seconds float64, err error) {
	root = filepath.Join(b.Work, "lessons", name)
	var lines bytes.Buffer
	for _, lesson := range lessons {
		err = errors.Join(err, json.NewEncoder(&lines).Encode(lesson))
	}
	if err := errors.Join(err, os.RemoveAll(root), os.MkdirAll(root, 0o700)); err != nil {
		return "", 0, err
	}
	if _, err := suite.Git(root, "init", "--quiet"); err != nil {
		return "", 0, err
	}
	importing, start := driver.command("lessons", "import", "--vectors=wait", "--project", root), time.Now()
	importing.Stdin = &lines
	_, err = output(importing)
	return root, time.Since(start).Seconds(), err
}

func (b *bench) conversations() (all []conversation, err error) {
	checkout, err := suite.Workspace{Folder: b.Work, Repos: b.Repos}.Checkout(locomo)
	if err != nil {
		return nil, err
	}
	archive, err := zip.OpenReader(filepath.Join(checkout, "data", "locomo10.zip"))
	if err != nil {
		return nil, err
	}
	defer archive.Close()
	names, _ := fs.Glob(archive, "data/*/*/*.json") // fails only for a bad pattern
	for _, name := range names {
		data, readErr := fs.ReadFile(archive, name)
		c, parseErr := parseConversation(data)
		if err := errors.Join(readErr, parseErr); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		all = append(all, c)
	}
	return all, nil
}

func parseConversation(data []byte) (c conversation, err error) {
	var fields map[string]json.RawMessage
	if err := json.Unmarshal(data, &fields); err != nil {
		return c, err
	}
	for session := 1; fields[fmt.Sprint("session_", session)] != nil; session++ {
		turns, err := parseSession(fields[fmt.Sprint("session_", session)], fields[fmt.Sprint("session_", session, "_date_time")])
		if err != nil {
			return c, err
		}
		c.turns = append(c.turns, turns...)
	}
	var questions []turnQuestion
	err = json.Unmarshal(fields["qa"], &questions)
	turnID := regexp.MustCompile(`D\d+:\d+`) // some entries hold several
	for _, q := range questions {
		q.Evidence = slices.Compact(slices.Sorted(slices.Values(turnID.FindAllString(fmt.Sprint(q.Evidence), -1))))
		if q.Category != adversarial && len(q.Evidence) > 0 {
			c.questions = append(c.questions, q)
		}
	}
	return c, err
}

func parseSession(spoken, dated json.RawMessage) (lessons []savedLesson, err error) {
	var turns []struct {
		ID            string `json:"dia_id"`
		Speaker, Text string
	}
	when, err := time.Parse(`"3:04 pm on 2 January, 2006"`, string(dated))
	err = errors.Join(err, json.Unmarshal(spoken, &turns))
	for _, turn := range turns {
		content := fmt.Sprintf("%s: %s (%s)", turn.Speaker, turn.Text, when.Format("2 January 2006"))
		lessons = append(lessons, savedLesson{ID: turn.ID, Content: content, Created: when.Format(time.RFC3339)})
	}
	return lessons, err
}
