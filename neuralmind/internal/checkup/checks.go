package checkup

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
	"neuralmind/schema/safefile"
	"neuralmind/schema/settings"
)

const (
	runBuild = `run "neuralmind build"`
	// The checks of the project's own index.
	graphCheck, vectorsCheck = "Code graph", "Semantic index"
)

func checkTools(ctx context.Context, s *command.Session) check {
	const name = "Tools"
	detail := "version " + cli.Version
	for _, tool := range pipeline.Tools {
		if s.Tools.Replaced(tool) {
			detail += fmt.Sprintf("; %s is replaced by your own command", tool)
			continue
		}
		version, err := s.Tools.Version(ctx, tool)
		if err == nil && version != cli.Version {
			err = fmt.Errorf("it is version %s, and neuralmind is %s", version, cli.Version)
		}
		if err != nil {
			return check{name, fail, fmt.Sprintf("%s: %v", tool, err), `run "make install" again`}
		}
	}
	return check{Name: name, Status: ok, Detail: detail}
}

func checkGit(s *command.Session) check {
	const name = "Git"
	if s.Project.Git == nil {
		return check{Name: name, Status: ok, Detail: "not a repository; .gitignore files still apply"}
	}
	if _, err := exec.LookPath("git"); err != nil {
		return check{name, warn, "git is not on PATH, so global ignore rules do not apply", "install git"}
	}
	if d, reported := s.Reported("git"); reported {
		return check{name, warn, d.Reason, d.Remedy}
	}
	return check{Name: name, Status: ok, Detail: "repository at " + s.Project.Git.Top}
}

func checkSettings(s *command.Session) check {
	const name = "Settings"
	config, err := settings.LoadProject(s.Project)
	if err != nil {
		return check{name, fail, err.Error(), "correct the file"}
	}
	if len(config.Diagnostics) > 0 {
		d := config.Diagnostics[0]
		return check{name, warn, d.Path + ": " + d.Reason, d.Remedy}
	}
	return check{Name: name, Status: ok, Detail: "graph_source is " + config.GraphSource}
}

// checkState really writes, since permissions say nothing of full or read-only disks.
func checkState(s *command.Session) check {
	const name = "State"
	for _, dir := range []string{s.Project.StateDir(), s.Project.CacheDir()} {
		if _, err := os.Lstat(dir); err != nil {
			continue
		}
		probe := filepath.Join(dir, "doctor")
		err := safefile.CheckDir(dir)
		if err == nil {
			err = safefile.Write(probe, []byte("probe"))
		}
		if err != nil {
			return check{name, fail, "the index cannot be kept current: " + err.Error(), "free some space, or make " + dir + " a folder that you can write"}
		}
		os.Remove(probe)
	}
	if d, found := command.LeftBehind(s.Project); found {
		return check{name, warn, d.Reason, d.Remedy}
	}
	return check{Name: name, Status: ok, Detail: s.Project.StateDir() + " and " + s.Project.SharedDir()}
}

func checkGraph(state condition, err error) check {
	const name = graphCheck
	switch {
	case err != nil:
		return check{name, fail, err.Error(), "mend that, then " + runBuild}
	case state.problem != "":
		problem, _, _ := strings.Cut(state.problem, "; run")
		return check{name, fail, problem, runBuild}
	case state.status != healthy:
		return check{name, state.freshness.Status, state.drift(), runBuild + "; the next query also updates it"}
	}
	return check{Name: name, Status: ok, Detail: fmt.Sprintf("%s and %s, whole and current",
		command.Plural(state.summary.Nodes(), "node"), command.Plural(state.summary.Edges, "edge"))}
}

// checkEmbedder embeds a sentence. Search works without the default model, so
// only an embedder that the user chose can fail the check by being absent.
func checkEmbedder(ctx context.Context, s *command.Session) (result check, model string) {
	const name = "Embedder"
	query, err := command.RunFor[record.Query](ctx, s, pipeline.Pipeline{
		Input: s.Request(record.Query{Text: "where are retries limited?"}), Stages: []pipeline.Stage{pipeline.EmbedOffline},
	})
	if err != nil {
		return check{name, fail, err.Error(), "correct NEURALMIND_STAGE_EMBED or [stages] in " + settings.UserPath() + `, or run "make install" again`}, ""
	}
	if slices.ContainsFunc(query.Vector, func(x float32) bool { return x != 0 }) && query.Model != "" {
		return check{Name: name, Status: ok, Detail: fmt.Sprintf("%s gave a vector of %d dimensions", query.Model, len(query.Vector))}, query.Model
	}
	d, _ := s.Reported(record.CodeNoModel)
	verdict := warn
	if user, _ := settings.LoadUser(); user.Embedder.URL != "" || s.Tools.Replaced(pipeline.Embed) || settings.Own(settings.ModelDir).Text != "" {
		verdict = fail
	}
	return check{name, verdict, cmp.Or(d.Reason, "it gave no vector"), cmp.Or(d.Remedy, `make it add "model" and "vector" to a query record`)}, ""
}

func checkVectors(state condition, model string) check {
	const name, fix = vectorsCheck, `run "neuralmind build --vectors wait"`
	vectors := state.summary.Vectors
	counts := fmt.Sprintf("%s of %s", command.Count(vectors.Embedded), command.Plural(vectors.Total, "vector"))
	switch {
	case vectors.Embedded > 0 && model != "" && vectors.Model != model:
		return check{name, warn, fmt.Sprintf("the vectors are from %s, so search uses words alone", vectors.Model), fix}
	case vectors.Budget > 0 && (vectors.Running || !vectors.Unfinished() && vectors.Problem == ""):
		return check{Name: name, Status: ok, Detail: vectors.Describe()}
	case vectors.Running:
		return check{Name: name, Status: ok, Detail: counts + "; the rest are being computed"}
	case vectors.Embedded < vectors.Total || vectors.Total == 0:
		return check{name, warn, strings.TrimSuffix(counts+"; "+vectors.Problem, "; "), fix}
	}
	return check{Name: name, Status: ok, Detail: counts}
}
