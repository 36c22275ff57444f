package main

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"

	"github.com/tiktoken-go/tokenizer/codec"

	"neuralmind/scripts/internal/suite"
)

// tokenQuestions is how many of each set's questions are asked.
const tokenQuestions = 10

// translations are those of the README in rich, the one repository with text in other scripts.
var translations = []struct{ language, suffix string }{{"Chinese", "cn"}, {"Japanese", "ja"}, {"Korean", "kr"}, {"Russian", "ru"}}

// tokenCheck compares answers' own token counts with those of real tokenisers.
type tokenCheck struct {
	driver ours
	real   [2]*codec.Codec
	table  *table
}

func measureTokens(b *bench) (*table, error) {
	driver, err := b.ours()
	if err != nil {
		return nil, err
	}
	c := tokenCheck{driver.wordsOnly(), [2]*codec.Codec{codec.NewO200kBase(), codec.NewCl100kBase()}, &table{
		title:   "The token estimate against real tokenisers",
		columns: []string{"Answers", "Count", "Real tokens", "Bias", "Mean error", "Worst", "Bias on cl100k_base"},
	}}
	workspace := suite.Workspace{Folder: b.Work, Repos: b.Repos}
	for _, set := range suite.Family(b.sets, suite.Semble) {
		b.progress("%s: counting tokens", set.Name)
		var questions []string
		for _, question := range set.Questions[:min(len(set.Questions), tokenQuestions)] {
			questions = append(questions, question.Text)
		}
		root, err := workspace.Root(set)
		if err == nil {
			err = c.add(set.Language+" ("+set.Name+")", root, questions)
		}
		if err != nil {
			return nil, err
		}
	}
	if set, absent := b.set(suite.NeuralMind40, "rich"); absent == nil {
		root, err := workspace.Root(set)
		if err == nil {
			err = c.addTranslations(strings.TrimSuffix(root, filepath.Clean("/"+set.Root)))
		}
		if err != nil {
			return nil, err
		}
	}
	c.table.note(`Each row is answers of "query" by words alone, against o200k_base. Bias is the estimated total over the real one, less 1; the errors are per answer.`)
	return c.table, nil
}

// addTranslations makes a project of each translation, and asks for its headings.
func (c *tokenCheck) addTranslations(checkout string) error {
	folder, err := os.MkdirTemp("", "bench-tokens-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	for _, t := range translations {
		text, err := os.ReadFile(filepath.Join(checkout, "README."+t.suffix+".md"))
		if err == nil {
			err = os.WriteFile(filepath.Join(folder, "README.md"), text, 0o600)
		}
		var headings []string
		for line := range strings.Lines(string(text)) {
			if heading, ok := strings.CutPrefix(line, "## "); ok {
				headings = append(headings, heading)
			}
		}
		if err == nil {
			err = c.add(t.language+" (rich's README)", folder, headings)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (c *tokenCheck) add(label, root string, questions []string) error {
	var estimated, errorSum, worst float64
	var totals [2]float64
	for _, question := range questions {
		result, err := c.driver.query(root, question)
		if err != nil {
			return err
		}
		var counts [2]int
		for i, tokeniser := range c.real {
			if counts[i], err = tokeniser.Count(result.Context); err != nil {
				return err
			}
			totals[i] += float64(counts[i])
		}
		off := math.Abs(float64(result.Tokens)/float64(counts[0]) - 1)
		estimated, errorSum, worst = estimated+float64(result.Tokens), errorSum+off, max(worst, off)
	}
	bias := func(total float64) string { return fmt.Sprintf("%+.1f%%", 100*(estimated/total-1)) }
	c.table.add(label, fmt.Sprint(len(questions)), fmt.Sprint(totals[0]), bias(totals[0]),
		fmt.Sprintf("%.1f%%", 100*errorSum/float64(len(questions))), fmt.Sprintf("%.0f%%", 100*worst), bias(totals[1]))
	return nil
}
