package settings

import (
	"maps"
	"strings"
	"testing"
	"unicode/utf8"
)

func FuzzAFileReadsAlikeHoweverItIsSaved(f *testing.F) {
	f.Add("mode: code\nexclude: &a ['*.min.js', \"[!a]?\"]\ninclude: *a\nmemory:\n  namespace: x\n", true)
	f.Add("history = false\n[embed]\nurl = 'x'\nkey = [1, 2.5]\n", false)
	f.Add("a.b: 1\na: {b: 2}\n", true)
	f.Fuzz(func(t *testing.T, text string, ofProject bool) {
		if !utf8.ValidString(text) || strings.ContainsAny(text, "\ufeff\r") {
			t.Skip()
		}
		file := File{Source: FromUser}
		if ofProject {
			file.Source = FromProject
			var p Project
			if err := p.parse("settings", text); err != nil && !strings.Contains(err.Error(), "settings") {
				t.Errorf("the error names no file: %v", err)
			}
		}
		want, wantErr := file.parse(Text([]byte(text)))
		got, err := file.parse(Text([]byte("\ufeff" + strings.ReplaceAll(text, "\n", "\r\n"))))
		sameText := func(a, b string) bool { return strings.ReplaceAll(a, "\r", "") == strings.ReplaceAll(b, "\r", "") }
		if (err == nil) != (wantErr == nil) || !maps.EqualFunc(got, want, sameText) {
			t.Errorf("got %q, %v; want %q, %v", got, err, want, wantErr)
		}
	})
}

func FuzzAGlobMatchesWhatItSpells(f *testing.F) {
	f.Add(`src/é+(a)\`, "b/c")
	f.Fuzz(func(t *testing.T, name, rest string) {
		if !utf8.ValidString(name) || strings.ContainsAny(name, "[") {
			t.Skip()
		}
		globs, ok := compileGlobs([]string{"top/" + name + "/*"})
		if !ok || !globs.Match("top/"+name+"/"+rest) || !globs.MayMatchUnder("top") || globs.Match("other/"+name+"/"+rest) {
			t.Errorf("%q is misread; compiled: %v", name, ok)
		}
	})
}
