package suite

import (
	"maps"
	"path"
	"slices"
	"strings"
)

const (
	// ReviewsFolder holds the replays that "review" is fitted and measured on.
	ReviewsFolder = "reviews"
	// ReviewDepth is how many of the files that "review" lists are looked at.
	ReviewDepth = 5
)

var (
	reviewFitted  = strings.Fields("alamofire fmtlib gin gson libuv requests rich sinatra zod")
	reviewHeldOut = strings.Fields("cats click dapper flask laravel-framework lazy.nvim redux serde")
)

// Reviewed returns the sets whose commits the weights of "review" are fitted on, and those kept apart to measure them.
func Reviewed(sets []Set) (fitted, heldOut []Set) {
	return oneEach(sets, reviewFitted), oneEach(sets, reviewHeldOut)
}

func oneEach(sets []Set, names []string) (chosen []Set) {
	for _, name := range names {
		if i := slices.IndexFunc(sets, func(s Set) bool { return s.Name == name }); i >= 0 {
			chosen = append(chosen, sets[i])
		}
	}
	return chosen
}

// IsSource reports whether a file is one that tasks count.
func IsSource(file string) bool { return slices.Contains(sourceExtensions, path.Ext(file)) }

// Joint returns the tasks that changed several files, and all of those files.
func (r Replay) Joint() (tasks []Task, files []string) {
	seen := map[string]bool{}
	for _, task := range r.Tasks {
		if len(task.Files) > 1 {
			tasks = append(tasks, task)
			for _, file := range task.Files {
				seen[file] = true
			}
		}
	}
	return tasks, slices.Sorted(maps.Keys(seen))
}

// Foreseen returns the share of tasks in which the list for one changed file has another
// among its first [ReviewDepth]. Each file of a task is given in turn, for an equal part of it.
func Foreseen(tasks []Task, listed map[string][]string) float64 {
	var shares []float64
	for _, task := range tasks {
		found := 0.0
		for _, given := range task.Files {
			first := listed[given][:min(len(listed[given]), ReviewDepth)]
			if slices.ContainsFunc(first, func(file string) bool { return file != given && slices.Contains(task.Files, file) }) {
				found++
			}
		}
		shares = append(shares, found/float64(len(task.Files)))
	}
	return Mean(shares)
}
