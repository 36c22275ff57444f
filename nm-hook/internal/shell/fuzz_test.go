package shell

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"mvdan.cc/sh/v3/syntax"

	"neuralmind/schema/record"
)

func FuzzAQuotedNameIsNeverMisread(f *testing.F) {
	f.Add(`it's "a" $b*`)
	f.Add("a\tb")
	f.Fuzz(func(t *testing.T, name string) {
		quoted, err := syntax.Quote("/top/"+name, syntax.LangBash)
		if err != nil {
			t.Skip()
		}
		if got := Analyze("cat "+quoted, "").Actions; len(got) > 1 || len(got) == 1 && got[0].Path != filepath.Clean("/top/"+name) {
			t.Errorf("cat %s read %+v", quoted, got)
		}
	})
}

func FuzzActionsHaveRealPlaces(f *testing.F) {
	f.Add("cd a && sed -n '1,20p;5,+3p' b | head -n 3; tail -n +4 c; grep -rn -e x -- d")
	f.Add("cat b | awk 'NR>=2 && NR<=9'; nl c | sed -n 3p; head -5 d; sudo sed -i s/a/b/ e >f")
	f.Add("apply_patch <<E\n*** Begin Patch\n*** Update File: a\n@@\n-x\n+y\nE\nbash -c 'git grep x'")
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, command string) {
		if strings.Contains(command, "cd") && strings.ContainsAny(command, "*?[") {
			t.Skip("it could list folders outside the test's own")
		}
		for _, action := range Analyze(command, dir).Actions {
			misplaced := slices.ContainsFunc(action.Lines, func(s record.Span) bool { return s.First() < 1 || s.Last() < s.First() })
			if misplaced || action.Path != "" && !filepath.IsAbs(action.Path) || strings.Contains(action.Path+action.Pattern, unknown) {
				t.Errorf("%q gives %+v", command, action)
			}
		}
	})
}
