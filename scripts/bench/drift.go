package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"neuralmind/schema/record"
	"neuralmind/scripts/internal/suite"
)

// driftRepositories are not held out: the seeds that were missed in them have shaped the rules.
var driftRepositories = strings.Fields("alamofire click dapper laravel-framework serde zod")

const driftCommits = 100

// driftTrial is a clone with no files of its own, in which any change can be staged.
type driftTrial struct {
	*bench
	driver program
	root   string
}

// fraction counts the trials, and those in which something was flagged.
type fraction struct{ flagged, all int }

func (f *fraction) count(flagged bool) {
	if f.all++; flagged {
		f.flagged++
	}
}

func (f fraction) String() string {
	return fmt.Sprintf("%d of %d (%.1f%%)", f.flagged, f.all, 100*float64(f.flagged)/float64(max(f.all, 1)))
}

// driftScore is real commits, then omissions in old functions, then in new ones.
type driftScore [3]fraction

func measureDrift(b *bench) (*table, error) {
	driver, err := b.program("ours", filepath.Join(b.Bin, "neuralmind"))
	if err != nil {
		return nil, err
	}
	t := &table{
		title:   "What `drift` flags",
		columns: []string{"Repository", "Real commits flagged", "Removed calls caught", "Caught in a new function"},
	}
	var total driftScore
	for _, name := range driftRepositories {
		at := slices.IndexFunc(b.sets, func(s suite.Set) bool { return s.Name == name })
		if at < 0 {
			continue
		}
		score, err := b.scoreDrift(driver, b.sets[at])
		if err != nil {
			return nil, err
		}
		t.add(name, score[0].String(), score[1].String(), score[2].String())
		for i, f := range score {
			total[i] = fraction{total[i].flagged + f.flagged, total[i].all + f.all}
		}
	}
	if len(t.rows) == 0 {
		return nil, errors.New("the questions name none of the repositories that drift is measured on")
	}
	t.add("**All**", total[0].String(), total[1].String(), total[2].String())
	t.note("Real commits are the last %d that are not merges, each staged on its parent.", driftCommits)
	t.note("A seed deletes a one-line statement that calls a name which the project defines as a function, outside its tests, where at least four functions of a type or file have that very line: three quarters of them, or each within its first two lines.")
	t.note("It is staged once as an edit, and once as if the function were new.")
	t.note("These repositories are not held out: their missed seeds were read while the rules were written.")
	return t, nil
}

func (b *bench) scoreDrift(driver program, set suite.Set) (score driftScore, err error) {
	checkout, err := suite.Workspace{Folder: b.Work, Repos: b.Repos}.Checkout(set.Repository)
	if err != nil {
		return score, err
	}
	root, err := os.MkdirTemp(b.Work, "drift")
	if err != nil {
		return score, err
	}
	defer os.RemoveAll(root)
	b.progress("%s: checking commits and seeds for drift", set.Name)
	trial := driftTrial{b, driver, root}
	if err := trial.git([]string{"clone", "--quiet", "--shared", "--no-checkout", checkout, "."}); err != nil {
		return score, err
	}
	if score[0], err = trial.replay(set.Repository.Commit); err != nil {
		return score, err
	}
	seeds, err := b.driftSeeds(checkout)
	for _, seed := range seeds {
		edited, editedErr := trial.catches(set.Repository.Commit, seed, seed.text)
		added, addedErr := trial.catches(set.Repository.Commit, seed, seed.without(seed.function))
		if err := cmp.Or(editedErr, addedErr); err != nil {
			return score, err
		}
		score[1].count(edited)
		score[2].count(added)
	}
	return score, err
}

func (t driftTrial) git(commands ...[]string) error {
	for _, args := range commands {
		if _, err := suite.Git(t.root, args...); err != nil {
			return err
		}
	}
	return nil
}

func (t driftTrial) findings() ([]record.Omission, error) {
	var result struct{ Findings []record.Omission }
	err := t.driver.decode(&result, "drift", t.root, "--staged", "--json")
	return result.Findings, err
}

func (t driftTrial) replay(head string) (score fraction, err error) {
	log, err := suite.Git(t.root, "rev-list", "--min-parents=1", "--no-merges", fmt.Sprint("-", driftCommits), head)
	for commit := range strings.FieldsSeq(log) {
		if err := t.git([]string{"read-tree", commit}, []string{"update-ref", "--no-deref", "HEAD", commit + "~"}); err != nil {
			return score, err
		}
		findings, err := t.findings()
		if err != nil {
			return score, err
		}
		score.count(len(findings) > 0)
		for _, o := range findings {
			if t.Mistakes {
				t.progress("  %.8s %s:%d: %s", commit, o.File, o.Line, o.Message)
			}
		}
	}
	return score, err
}

// catches commits one text of the seed's file, and stages the one that lacks the call.
func (t driftTrial) catches(head string, seed driftSeed, before string) (bool, error) {
	stage := func(text string) error {
		file := filepath.Join(t.root, seed.path)
		return errors.Join(os.MkdirAll(filepath.Dir(file), 0o700), os.WriteFile(file, []byte(text), 0o600), t.git([]string{"add", "--force", "--", seed.path}))
	}
	commit := []string{"-c", "user.name=bench", "-c", "user.email=bench@example.com", "commit", "--quiet", "--no-verify", "--no-gpg-sign", "--allow-empty", "-m", "seed"}
	err := errors.Join(t.git([]string{"read-tree", head}), stage(before), t.git(commit), stage(seed.without(record.Span{seed.line, seed.line})))
	if err != nil {
		return false, err
	}
	findings, err := t.findings()
	caught := slices.ContainsFunc(findings, func(o record.Omission) bool {
		return o.Line == seed.function.First() && strings.Contains(seed.call, strings.Trim(o.SkipsLabel[strings.LastIndexByte(o.SkipsLabel, '.')+1:], "()"))
	})
	if t.Mistakes && !caught && before == seed.text {
		t.progress("  missed %s:%d: %s", seed.path, seed.line, seed.call)
	}
	return caught, err
}
