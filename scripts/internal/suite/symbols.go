package suite

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"neuralmind/schema/record"
)

const (
	// Symbols is the family of our own model-labelled questions, each answered by one definition.
	Symbols = "symbols"
	// SymbolsFolder holds that family, from the project's root.
	SymbolsFolder = "scripts/internal/suite/symbols"
	// ShownLines is how many lines of a definition a context must hold, unless it has fewer.
	ShownLines = 5
)

// IsNamed reports whether a qualified name or a label is the given name, whatever encloses it.
func IsNamed(qualified, name string) bool {
	qualified = strings.TrimSuffix(qualified, "()")
	return qualified == name || strings.HasSuffix(qualified, "."+name)
}

// IsAnswer reports whether a hit is one of the question's symbols.
func (q Question) IsAnswer(path, label string) bool {
	return slices.ContainsFunc(q.Gold, func(t Target) bool { return t.Path == path }) &&
		slices.ContainsFunc(q.Symbols, func(name string) bool { return IsNamed(label, name) })
}

// AddOracles gives the neuralmind40 questions their symbols, from the manifest in the repository that they come from.
func (w Workspace) AddOracles(sets []Set) error {
	checkout, err := w.Checkout(Repository{GitHub: "dfrostar/neuralmind", Commit: "09ccccf6849ab10bbd41bd594fe00bad43f6dd47"})
	if err != nil {
		return err
	}
	file := filepath.Join(checkout, "evals", "public", "manifest.json")
	data, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	var manifest struct {
		Repos []struct {
			Queries []struct {
				Question string
				Oracle   string `json:"oracle_symbol"`
			}
		}
	}
	if err := json.Unmarshal(data, &manifest); err != nil {
		return fmt.Errorf("%s: %w", file, err)
	}
	oracles := map[string][]string{}
	keywords := strings.NewReplacer("class ", "", "def ", "")
	for _, repository := range manifest.Repos {
		for _, query := range repository.Queries {
			oracles[query.Question] = strings.Split(keywords.Replace(query.Oracle), " + ")
		}
	}
	for _, set := range Family(sets, NeuralMind40) {
		for i, question := range set.Questions {
			if set.Questions[i].Symbols = oracles[question.Text]; oracles[question.Text] == nil {
				return fmt.Errorf("%s lacks the question %q", file, question.Text)
			}
		}
	}
	return nil
}

// ShowsSource reports whether the excerpts of a symbol's file in a context hold the
// line that names it, and ShownLines of its lines in all. A list of signatures does not count.
func ShowsSource(context string, symbol record.Symbol, fileText string) bool {
	excerpts, _, _ := strings.Cut(context, "\nAlso:\n")
	shown, inFile := map[string]bool{}, false
	for line := range strings.Lines(excerpts) {
		if path, isTitle := titlePath(line); isTitle {
			inFile = path == symbol.Path
		} else if inFile {
			shown[strings.TrimSpace(line)] = true
		}
	}
	var own []string
	for _, line := range strings.Split(fileText, "\n")[symbol.Lines.First()-1 : symbol.Lines.Last()] {
		if line = strings.TrimSpace(line); line != "" && !slices.Contains(own, line) {
			own = append(own, line)
		}
	}
	naming := max(0, slices.IndexFunc(own, func(line string) bool { return strings.Contains(line, symbol.Name) }))
	needed := min(ShownLines, len(own))
	return shown[own[naming]] && len(slices.DeleteFunc(own, func(line string) bool { return !shown[line] })) >= needed
}

func titlePath(line string) (path string, isTitle bool) {
	path, place, _ := strings.Cut(line, ":")
	var lines record.Span
	_, err := fmt.Sscanf(place, "%d-%d", &lines[0], &lines[1])
	return path, err == nil && !strings.ContainsAny(path, " \t")
}
