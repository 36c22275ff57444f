package measuring

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/schema/cli"
)

const draftsHeading = `# Questions for "neuralmind eval". Commit this file, so that the team shares one baseline.
# These drafts repeat doc comments, which makes them easy: reword each as a teammate would ask it.
`

type draft struct {
	Question string   `json:"q"`
	Gold     []string `json:"gold"`
	Symbol   string   `json:"symbol"`
}

type drafts struct {
	Questions []draft `json:"questions"`
	Written   string  `json:"written,omitempty"`
}

func (c *eval) suggest(ctx context.Context, e *exam) (command.View, error) {
	if c.Count < 1 {
		return nil, cli.Usagef("--count must be at least 1")
	}
	trials, err := e.sample(ctx, "--of", "drafts", "--size", fmt.Sprint(c.Count))
	if err != nil || e.s.Printing() {
		return nil, err
	}
	if len(trials) == 0 {
		return nil, fmt.Errorf("no doc comment here says enough to draft a question from; put your own in %s, and %s", questionsName, entryExample)
	}
	view := &drafts{}
	for _, trial := range trials {
		view.Questions = append(view.Questions, draft{trial.Text, trial.Gold, trial.Label})
	}
	if !c.Write {
		return view, nil
	}
	target := cmp.Or(c.Questions, filepath.Join(e.s.Project.Root, questionsName))
	switch err = create(target, view.yaml()); {
	case errors.Is(err, fs.ErrExist):
		err = fmt.Errorf("%s already exists, and is left as it is; copy the drafts that you want into it", target)
	case err == nil:
		view.Written = target
	}
	return view, err
}

func create(path, text string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	return errors.Join(err, file.Close())
}

// yaml quotes as Go does, whose escapes are all YAML's too.
func (v *drafts) yaml() string {
	text := draftsHeading
	for _, d := range v.Questions {
		text += fmt.Sprintf("\n- q: %q\n  gold: [%q] # %s\n", d.Question, d.Gold[0], cli.Printable(cli.OneLine(d.Symbol)))
	}
	return text
}

func (v *drafts) Text(w *strings.Builder) {
	if v.Written == "" {
		w.WriteString(v.yaml())
		return
	}
	fmt.Fprintf(w, "Wrote %s to %s. Reword them, then run \"neuralmind eval\".\n", command.Plural(len(v.Questions), "draft question"), v.Written)
}
