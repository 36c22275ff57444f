package measuring

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/schema/record"
	"neuralmind/schema/safefile"
	"neuralmind/schema/settings"
)

const (
	historyName = "eval_history.jsonl"
	// resultsName holds the questions of the latest run in the history.
	resultsName = "eval_results.json"
)

func readState(s *command.Session, name string) ([]byte, error) {
	if err := safefile.CheckDir(s.Project.StateDir()); err != nil {
		return nil, err
	}
	return safefile.Read(filepath.Join(s.Project.StateDir(), name))
}

// remember adds a run to the history. The scores stand even where it cannot.
func remember(s *command.Session, run *evaluation) {
	line, lineErr := json.Marshal(run.row)
	results, resultsErr := json.Marshal(run.Results)
	if old, _ := readState(s, historyName); len(old) > 0 && !bytes.HasSuffix(old, []byte("\n")) {
		line = append([]byte("\n"), line...)
	}
	dir := s.Project.StateDir()
	err := errors.Join(lineErr, resultsErr, safefile.CheckDir(dir))
	if err == nil {
		err = errors.Join(safefile.Append(filepath.Join(dir, historyName), append(line, '\n')), safefile.Write(filepath.Join(dir, resultsName), results))
	}
	if err != nil {
		s.Report(record.Diagnostic{Code: "eval_history", Reason: "this run was not added to the history: " + err.Error()})
	}
}

type history struct {
	rows   []row
	latest []result
}

func readHistory(s *command.Session, withQuestions bool) (command.View, error) {
	data, err := readState(s, historyName)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	h := &history{rows: []row{}}
	for i, line := range strings.Split(settings.Text(data), "\n") {
		var r row
		if json.Unmarshal([]byte(line), &r) == nil {
			h.rows = append(h.rows, r)
		} else if strings.TrimSpace(line) != "" {
			s.Report(record.Diagnostic{Code: "eval_history", Reason: fmt.Sprintf("line %d of %s is not a run, and is left out", i+1, historyName)})
		}
	}
	if data, err := readState(s, resultsName); withQuestions && err == nil && json.Unmarshal(data, &h.latest) != nil {
		s.Report(record.Diagnostic{Code: "eval_history", Reason: resultsName + " is damaged", Remedy: `run "neuralmind eval" again`})
	}
	return h, nil
}

func (h *history) MarshalJSON() ([]byte, error) { return json.Marshal(h.rows) }

func (h *history) Text(w *strings.Builder) {
	if len(h.rows) == 0 {
		w.WriteString("No runs yet. Run \"neuralmind eval\".\n")
		return
	}
	w.WriteString("| Date | Commit | Version | Questions | hit@1 | hit@5 | MRR | Tokens | × grep | × project |\n|---|---|---|--:|--:|--:|--:|--:|--:|--:|\n")
	for _, r := range h.rows {
		grep := "" // the Python NeuralMind's rows have none
		if r.GrepTokens > 0 {
			grep = fmt.Sprintf("%.1f", r.GrepRatio)
		}
		fmt.Fprintf(w, "| %s | %s | %s | %d | %.0f%% | %.0f%% | %.2f | %.0f | %s | %.1f |\n",
			r.Date, r.Commit, r.Version, r.Questions, 100*r.Hit1, 100*r.Hit5, r.MRR, r.Tokens, grep, r.WholeRatio)
	}
	if slices.ContainsFunc(h.rows, func(r row) bool { return r.SynapseAB != nil }) {
		w.WriteString("\nMemory off → on:\n\n| Date | Commit | Commits | Edges | Lasting edges | Transitions | hit@5 | MRR | Up / down | p |\n|---|---|--:|--:|--:|--:|--:|--:|--:|--:|\n")
	}
	for _, r := range h.rows {
		if ab := r.SynapseAB; ab != nil {
			fmt.Fprintf(w, "| %s | %s | %d | %d | %d | %d | %.0f%% → %.0f%% | %.2f → %.2f | %d / %d | %.2f |\n",
				r.Date, r.Commit, ab.Commits, ab.Edges, ab.LongTerm, ab.Transitions, 100*ab.Hit5, 100*r.Hit5, ab.MRR, r.MRR, ab.Better, ab.Worse, ab.PValue)
		}
	}
	writeResults(w, h.latest)
}
