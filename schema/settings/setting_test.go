package settings

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"neuralmind/schema/project"
)

var update = flag.Bool("update", false, "rewrite the table in docs/reference/settings.md")

func withFiles(t *testing.T, user, shipped string) project.Project {
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	for _, s := range All() {
		if s.Variable != "" {
			t.Setenv(s.Variable, "")
		}
	}
	p := project.Project{Root: t.TempDir()}
	for path, text := range map[string]string{UserPath(): user, ProjectFile(p).Path: shipped} {
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return p
}

func TestAProjectCanOnlyAskForLess(t *testing.T) {
	p := withFiles(t, "\ufeff[output]\r\nmax_bytes = 100\r\n[memory]\r\nno_learn = true\r\n[hooks]\r\nrecap = 'off'\r\nrecap_days = 'soon'",
		"memory: {no_learn: no}\nhooks.recap: on\nhooks.bypass: on\noutput: {max_bytes: 101, mask: 0, keep: No}\nhistory.commits: 1e2\nmodel.folder: /x")
	t.Setenv(Page.Variable, "0")
	for s, want := range map[*Setting]string{
		MaxOutput: "100 user 1", NoLearn: "true user 1", Recap: "false user 1", RecapDays: "14 default 1", Bypass: "false default 1",
		MaskOutput: "true default 1", ModelDir: " default 1", KeepOutput: "false project 0", HistoryCommits: "100 project 0", Page: "false environment 0",
	} {
		if v := Get(p, s); fmt.Sprint(v.Text, " ", v.Source, " ", len(v.Ignored)) != want {
			t.Errorf("%s: got %s, passing over %v; want %s", s.Key, v, v.Ignored, want)
		}
	}
}

func TestSecretsAreNeverShown(t *testing.T) {
	withFiles(t, "[embedder]\nurl = 'https://me:hunter2@host/v1?key=hunter2'\napi_key = 'hunter2'", "")
	for _, s := range []*Setting{embedderURL, embedderKey} {
		if v := Own(s); !v.Given() || strings.Contains(v.String(), "hunter2") {
			t.Errorf("got %s", v)
		}
	}
	withFiles(t, "[embedder]\napi_key = hunter", "")
	if err := UserFile().Err; err == nil || strings.Contains(err.Error(), "hunter") {
		t.Errorf("got %v", err)
	}
}

func TestTheRegistryIsSound(t *testing.T) {
	taken := map[string]bool{}
	for _, s := range All() {
		if taken[s.Key] || s.Variable != "" && taken[s.Variable] || strings.Count(s.Key, ".") > 1 {
			t.Errorf("%s repeats a name, or is nested too deep", s.Key)
		}
		taken[s.Key], taken[s.Variable] = true, true
		if usual, ok := s.Kind.read(s.Default); s.Default != "" && (!ok || usual != s.Default) {
			t.Errorf("%s has the default %q, which is not %s as usually spelled", s.Key, s.Default, s.Kind.Expected)
		}
		if limited := s.Scope == ProjectMayLower || s.Scope == ProjectMayRaise; limited && s.Kind != Age && s.Kind.form == textForm {
			t.Errorf("%s has no lower or higher values", s.Key)
		}
	}
}

func TestTheManualListsEverySetting(t *testing.T) {
	const path, heading = "../../docs/reference/settings.md", "| Key | Variable | Default | Scope | Meaning |\n|---|---|---|---|---|\n"
	code := func(text string) string { return strings.ReplaceAll("`"+text+"`", "``", "") }
	manual, err := os.ReadFile(path)
	want, _, _ := strings.Cut(string(manual), heading)
	want += heading
	for _, s := range All() {
		want += fmt.Sprintf("| %s | %s | %s | %s | %s |\n", code(s.Key), code(s.Variable), code(s.Default), s.Scope, s.Summary)
	}
	if *update && err == nil {
		manual, err = []byte(want), os.WriteFile(path, []byte(want), 0o644)
	}
	if err != nil || string(manual) != want {
		t.Errorf(`the table is out of date (%v); run "go test ./settings -update"`, err)
	}
}
