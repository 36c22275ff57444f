package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"neuralmind/schema/record"
	"neuralmind/scripts/internal/suite"
)

var sourceNote = fmt.Sprintf(`"Source" counts a question when, for each of its symbols, the excerpts of a gold file hold the line that names the `+
	`definition and %d distinct lines of it in all (every line of a shorter one). Signatures under "Also:" and overload stubs do not count.`, suite.ShownLines)

// withSymbolSets returns the bench with our own labelled questions in place of the suite's.
func (b *bench) withSymbolSets() (*bench, error) {
	own := *b
	err := own.loadSets(suite.SymbolsFolder)
	return &own, err
}

func measureSymbols(b *bench) (*table, error) {
	b, err := b.withSymbolSets()
	if err != nil {
		return nil, err
	}
	results, err := b.score(suite.Symbols, func(driver ours, root string, question suite.Question) ([]float64, error) {
		result, err := driver.query(root, question.Text)
		if err != nil {
			return nil, err
		}
		first := len(result.Hits) > 0 && question.IsAnswer(result.Hits[0].Path, result.Hits[0].Label)
		shown, err := b.showsDefinitions(driver, root, question, result)
		return []float64{counted(first), counted(shown), float64(result.Tokens)}, err
	})
	if err != nil {
		return nil, err
	}
	t := &table{
		title:   "The right definition in the context, on model-labelled questions",
		columns: []string{"Repository", "First", "Source", "Tokens", "First, words only", "Source, words only", "Tokens, words only"},
	}
	t.addCounts(results)
	t.note(`"First" counts the questions whose best hit is the definition. %s The symbol weights are fitted on these questions.`, sourceNote)
	return t, nil
}

// addCounts adds a row for each set and one for all. Each third figure is a mean; the others are counted.
func (t *table) addCounts(results []scored) {
	add := func(label string, rows [][]float64) {
		cells := []string{label}
		for figures := range slices.Chunk(means(rows), 3) {
			cells = append(cells, countOf(figures[0], rows), countOf(figures[1], rows), fmt.Sprintf("%.0f", figures[2]))
		}
		t.add(cells...)
	}
	var all [][]float64
	for _, result := range results {
		add(result.Name, result.rows)
		all = append(all, result.rows...)
	}
	add("**All**", all)
}

func countOf(share float64, rows [][]float64) string {
	return fmt.Sprintf("%.0f of %d", share*float64(len(rows)), len(rows))
}

// showsDefinitions reports whether an answer has the source of all the question's symbols.
func (b *bench) showsDefinitions(driver ours, root string, question suite.Question, result answer) (bool, error) {
	missing := slices.Clone(question.Symbols)
	for _, gold := range question.Gold {
		symbols, text, err := driver.outline(root, gold.Path)
		if err != nil {
			return false, err
		}
		for _, symbol := range symbols {
			missing = slices.DeleteFunc(missing, func(name string) bool {
				return !symbol.Declaration && suite.IsNamed(symbol.Qualified, asDefined(name, symbols)) && suite.ShowsSource(result.Context, symbol, text)
			})
		}
	}
	if b.Mistakes && len(missing) > 0 {
		b.progress("%s: no source of %v for %q", question.ID, missing, question.Text)
	}
	return len(missing) == 0, nil
}

// asDefined drops the type from the name of a method that the type inherits within its file.
func asDefined(name string, symbols []record.Symbol) string {
	defines := func(name string) bool {
		return slices.ContainsFunc(symbols, func(s record.Symbol) bool { return suite.IsNamed(s.Qualified, name) })
	}
	if owner, member, found := strings.Cut(name, "."); found && defines(owner) && !defines(name) {
		return member
	}
	return name
}

// outline returns an indexed file's symbols and text.
func (o ours) outline(root, path string) (symbols []record.Symbol, text string, err error) {
	o.path = filepath.Join(filepath.Dir(o.path), "nm-index")
	dump, err := o.output("dump", "--path", path, root)
	if err != nil {
		return nil, "", err
	}
	for line := range bytes.Lines(dump) {
		var symbol struct {
			Type string
			record.Symbol
		}
		if json.Unmarshal(line, &symbol) == nil && symbol.Type == string(record.TypeSymbol) {
			symbols = append(symbols, symbol.Symbol)
		}
	}
	data, err := os.ReadFile(filepath.Join(root, path))
	return symbols, string(data), err
}

func counted(condition bool) float64 {
	if condition {
		return 1
	}
	return 0
}
