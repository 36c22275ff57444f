package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// An agent follows a skill to the letter, so each command and flag in one must exist.
func TestSkillsNameRealCommands(t *testing.T) {
	driver := filepath.Join(fromCheckout(t, "NEURALMIND_TEST_BIN", "../bin"), "neuralmind")
	commands, flags := regexp.MustCompile("neuralmind((?: [a-z][a-z-]*)+)([^`\n]*)"), regexp.MustCompile(`--[a-z-]+`)
	skills, _ := filepath.Glob("../nm-hook/internal/agents/skills/*.md")
	if len(skills) == 0 {
		t.Fatal("there are no skills")
	}
	for _, skill := range skills {
		text, err := os.ReadFile(skill)
		name := strings.TrimSuffix(filepath.Base(skill), ".md")
		uses := commands.FindAllStringSubmatch(string(text), -1)
		if err != nil || len(uses) == 0 || !strings.HasPrefix(string(text), "---\nname: "+name+"\ndescription: ") {
			t.Errorf("%s needs its name, a description and a command: %v", name, err)
		}
		for _, use := range uses {
			help, err := exec.Command(driver, append(strings.Fields(use[1]), "--help")...).Output()
			if err != nil || !strings.Contains(string(help), "neuralmind"+use[1]) {
				t.Errorf("%s: there is no command %q", name, use[1])
				continue
			}
			for _, flag := range flags.FindAllString(use[2], -1) {
				if !regexp.MustCompile(`(?m)^ +(-\w, )?` + flag + `[ =]`).Match(help) {
					t.Errorf("%s: %q has no %s", name, use[1], flag)
				}
			}
		}
	}
}
