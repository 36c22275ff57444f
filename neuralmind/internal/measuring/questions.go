package measuring

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"neuralmind/schema/cli"
	"neuralmind/schema/record"
	"neuralmind/schema/safefile"
	"neuralmind/schema/settings"
)

const (
	questionsName = ".neuralmind.eval.yaml"
	entryExample  = `write each as - {q: "Where is tax added?", gold: [shop/tax.py]}`
)

// questions is the content of a question file.
type questions struct {
	name   string
	trials []record.Trial
	// lines holds where each trial is written.
	lines []int
	thresholds
}

// readQuestions reads the named file or the project's own. Only when the latter is missing does the error wrap [fs.ErrNotExist].
func readQuestions(root, named string) (*questions, error) {
	q := &questions{name: cmp.Or(named, questionsName)}
	var data []byte
	var err error
	if named != "" {
		data, err = os.ReadFile(named)
	} else if data, err = safefile.Read(filepath.Join(root, questionsName)); errors.Is(err, fs.ErrNotExist) {
		return nil, cli.Usagef(`%s: %w; draft one with "neuralmind eval --suggest --write"`, questionsName, fs.ErrNotExist)
	}
	if err == nil {
		err = q.parse(settings.Text(data))
	}
	if err != nil {
		return nil, cli.Usagef("%s: %v", q.name, err)
	}
	return q, nil
}

func (q *questions) parse(text string) error {
	if err := settings.Conflict(text); err != nil {
		return err
	}
	for decoder := yaml.NewDecoder(strings.NewReader(text)); ; {
		var document yaml.Node
		switch err := decoder.Decode(&document); {
		case errors.Is(err, io.EOF) && len(q.trials) == 0:
			return errors.New("there are no questions; " + entryExample)
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return fmt.Errorf("%s; indent with spaces, and put a question with punctuation in quotes", yamlCause(err))
		}
		if err := q.addDocument(document.Content[0]); err != nil {
			return err
		}
	}
}

func yamlCause(err error) string {
	return cli.OneLine(strings.NewReplacer("yaml: ", "", "unmarshal errors:", "").Replace(err.Error()))
}

func (q *questions) addDocument(list *yaml.Node) error {
	if list.Kind == yaml.MappingNode {
		var keys map[string]yaml.Node
		if err := list.Decode(&keys); err != nil {
			return errors.New(yamlCause(err))
		}
		if err := q.thresholds.read(keys); err != nil {
			return err
		}
		if inner, ok := keys["questions"]; ok {
			list = &inner
		}
	}
	if list.Kind != yaml.SequenceNode && list.Tag != "!!null" {
		return fmt.Errorf("line %d: expected a list of questions; %s", list.Line, entryExample)
	}
	for _, entry := range list.Content {
		if err := q.addEntry(entry); err != nil {
			return fmt.Errorf("the entry at line %d: %w; %s", entry.Line, err, entryExample)
		}
	}
	return nil
}

// paths is one path or a list of them.
type paths []string

func (p *paths) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind == yaml.ScalarNode {
		*p = paths{node.Value}
		return nil
	}
	return node.Decode((*[]string)(p))
}

func (q *questions) addEntry(node *yaml.Node) error {
	var entry struct {
		Q, Question string
		Gold        paths
	}
	if node.Kind == yaml.ScalarNode || node.Kind == yaml.SequenceNode {
		return errors.New(`it needs "q" and "gold"`)
	}
	if err := node.Decode(&entry); err != nil {
		return errors.New(yamlCause(err))
	}
	trial := record.Trial{ID: fmt.Sprint(len(q.trials) + 1), Text: strings.TrimSpace(cmp.Or(entry.Q, entry.Question))}
	for _, gold := range entry.Gold {
		if gold = path.Clean(strings.ReplaceAll(strings.TrimSpace(gold), `\`, "/")); gold != "." && !slices.Contains(trial.Gold, gold) {
			trial.Gold = append(trial.Gold, gold)
		}
	}
	switch {
	case trial.Text == "":
		return errors.New(`"q" is missing`)
	case len(trial.Gold) == 0:
		return errors.New(`"gold" is missing`)
	}
	q.trials, q.lines = append(q.trials, trial), append(q.lines, node.Line)
	return nil
}

// checkGold refuses answers that no search could give, which would pass for misses.
func (e *exam) checkGold(q *questions) error {
	var problems []string
	for i, trial := range q.trials {
		for _, gold := range trial.Gold {
			if _, ok := e.files[gold]; !ok && !e.s.Printing() {
				problems = append(problems, fmt.Sprintf("%s: the entry at line %d: %s is not in the index; %s", q.name, q.lines[i], gold, e.goldRemedy(gold)))
			}
		}
	}
	if len(problems) > 0 {
		return cli.Usagef("%s", strings.Join(problems, "\n"))
	}
	return nil
}

func (e *exam) goldRemedy(gold string) string {
	if info, err := os.Lstat(filepath.Join(e.s.Project.Root, gold)); err == nil && info.IsDir() {
		return "name a file in that folder"
	} else if err == nil && filepath.IsLocal(gold) {
		return `it is ignored or skipped, and "neuralmind build --dry-run" says why`
	}
	for _, indexed := range slices.Sorted(maps.Keys(e.files)) {
		if strings.EqualFold(path.Base(indexed), path.Base(gold)) {
			return "did you mean " + indexed + "?"
		}
	}
	return "give a file's path from " + e.s.Project.Root
}
