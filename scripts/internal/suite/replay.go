package suite

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

const (
	// ReplayDepth is how many commits a replay goes back.
	ReplayDepth  = 150
	maxTaskFiles = 6
	// MinSubjectWords is the shortest subject that is asked as a question.
	MinSubjectWords = 4
)

// sourceExtensions tell source files from documents, settings and data.
var sourceExtensions = strings.Fields(".go .py .rb .rs .js .jsx .mjs .ts .tsx .java .kt .scala .swift .cs .c .h .cc .cpp .hpp .php .lua .ex .exs")

// Replay is a repository as it stood some commits ago, and what happened next.
type Replay struct {
	Repository Repository
	// Root is a checkout that holds no later commit.
	Root  string
	Tasks []Task
}

// Task is a later commit that changed one to six source files that the checkout has.
type Task struct {
	Subject string
	Files   []string
}

// Replay checks a repository out [ReplayDepth] commits before its own, along first parents.
// Folders with different purposes keep their indexes apart.
func (w Workspace) Replay(repository Repository, purpose string) (Replay, error) {
	replay := Replay{Repository: repository}
	present, err := w.Checkout(repository)
	if err != nil {
		return replay, err
	}
	base, err := Git(present, "rev-parse", "--verify", fmt.Sprint(repository.Commit, "~", ReplayDepth))
	if err != nil {
		return replay, fmt.Errorf("%s has fewer than %d commits: %w", repository.GitHub, ReplayDepth, err)
	}
	past := Repository{GitHub: repository.GitHub, Commit: strings.TrimSpace(base)}
	if replay.Root, err = (Workspace{Folder: filepath.Join(w.Folder, purpose)}).checkout(past, present, forgetRefs); err != nil {
		return replay, err
	}
	log, err := Git(present, "log", "-z", "--no-merges", "--no-renames", "--name-only", "--format=%x00%s", past.Commit+".."+repository.Commit)
	for entry := range strings.SplitSeq(log, "\x00\x00") {
		fields := strings.Split(strings.Trim(entry, "\x00"), "\x00")
		task := Task{Subject: fields[0]}
		for _, file := range fields[1:] {
			file = strings.TrimPrefix(file, "\n")
			if _, absent := os.Stat(filepath.Join(replay.Root, file)); absent == nil && slices.Contains(sourceExtensions, path.Ext(file)) {
				task.Files = append(task.Files, file)
			}
		}
		if len(task.Files) > 0 && len(task.Files) <= maxTaskFiles {
			replay.Tasks = append(replay.Tasks, task)
		}
	}
	return replay, err
}

// forgetRefs leaves a checkout no name by which to reach a later commit.
func forgetRefs(checkout string) error {
	for _, name := range []string{"packed-refs", "refs/heads", "refs/remotes", "refs/tags", "logs"} {
		if err := os.RemoveAll(filepath.Join(checkout, ".git", name)); err != nil {
			return err
		}
	}
	return nil
}

// Questions asks for each task's files by its subject, unless that is too short to mean anything.
func (r Replay) Questions() (questions []Question) {
	for _, task := range r.Tasks {
		question := Question{Text: task.Subject}
		for _, file := range task.Files {
			question.Gold = append(question.Gold, Target{Path: file})
		}
		if len(strings.Fields(task.Subject)) >= MinSubjectWords {
			questions = append(questions, question)
		}
	}
	return questions
}

// SubjectsFolder holds the replays whose subjects are asked. Their vectors are slow to make, so fitting and measuring share them.
const SubjectsFolder = "subjects"

// replayed names the sets whose whole repositories embed in about a minute.
var replayed = strings.Fields("gin requests sinatra flask click lazy.nvim serde gson")

// Replayed returns one set for each repository whose history is replayed.
func Replayed(sets []Set) (chosen []Set) {
	for _, name := range replayed {
		if i := slices.IndexFunc(sets, func(s Set) bool { return s.Name == name }); i >= 0 {
			chosen = append(chosen, sets[i])
		}
	}
	return chosen
}
