package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"neuralmind/schema/record"
)

const fewLessons, manyLessons = 1000, 100_000

func measureRecall(b *bench) (*table, error) {
	driver, err := b.ours()
	if err != nil {
		return nil, err
	}
	conversations, err := b.conversations()
	if err != nil {
		return nil, err
	}
	few := slices.Concat(conversations[0].turns, conversations[1].turns, conversations[2].turns)[:fewLessons]
	if err := b.embedLessons(driver, few); err != nil {
		return nil, err
	}
	many := make([]savedLesson, manyLessons)
	for i := range many {
		many[i] = few[i%fewLessons]
		many[i].ID, many[i].Content = "", fmt.Sprintf("%s #%d", many[i].Content, i)
	}
	small, _, smallErr := b.lessonStore(driver, "few", many[:fewLessons])
	large, seconds, largeErr := b.lessonStore(driver, "many", many)
	if err := errors.Join(smallErr, largeErr); err != nil {
		return nil, err
	}
	t, questions := &table{title: "Recall as lessons grow", columns: []string{"", "1,000 lessons", "100,000 lessons", "Ratio"}}, conversations[0].questions
	questions = slices.DeleteFunc(questions, func(q turnQuestion) bool { return q.Category != singleHop })
	t.note("Whole processes: the median and range of %d interleaved runs, after one to warm the file cache.", b.Runs)
	t.note("The 100,000 are a hundred numbered copies of 1,000 turns of LoCoMo, and share their vectors, so each word is in a hundred times as many.")
	t.note("Importing them with those vectors took %.1f s.", seconds)
	return t, errors.Join(
		b.compare(t, "Words and vectors", recalling(driver, small, questions), recalling(driver, large, questions)),
		b.compare(t, "Words alone", recalling(driver.wordsOnly(), small, questions), recalling(driver.wordsOnly(), large, questions)))
}

func recalling(driver ours, root string, questions []turnQuestion) trial {
	return func(round int) (float64, error) {
		question := questions[round%len(questions)].Question
		seconds, recalled, err := driver.timed("recall", "--json", "--project", root, "--", question)
		if err == nil && !bytes.Contains(recalled, []byte(`"content"`)) {
			err = fmt.Errorf("nothing was recalled for %q", question)
		}
		return seconds, err
	}
}

// embedLessons gives each lesson its vector.
func (b *bench) embedLessons(driver ours, lessons []savedLesson) error {
	var lines bytes.Buffer
	for _, lesson := range lessons {
		text, _ := json.Marshal(lesson.Content) // strings always encode
		fmt.Fprintf(&lines, `{"type":"note","kind":"lesson","embed":true,"text":%s}`+"\n", text)
	}
	driver.path = filepath.Join(b.Bin, "nm-embed")
	embedding := driver.command()
	embedding.Stdin = &lines
	embedded, err := output(embedding)
	decoder := json.NewDecoder(bytes.NewReader(embedded))
	for i := 0; i < len(lessons) && err == nil; i++ {
		var n record.Note
		err = decoder.Decode(&n)
		lessons[i].Model, lessons[i].Vector = n.Model, n.Vector
	}
	return err
}
