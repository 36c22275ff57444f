package reference

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// spelled finds a name that code uses, rather than one inside a sentence.
var spelled = regexp.MustCompile(`["'](` + Prefix + `[A-Z0-9_]+)["']`)

// variablesInSource returns a file for each variable that the checkout's code names.
func variablesInSource(t *testing.T) map[string]string {
	const checkout = "../../.."
	found := map[string]string{}
	err := filepath.WalkDir(checkout, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && path != checkout && (strings.HasPrefix(entry.Name(), ".") || entry.Name() == "testdata"):
			return fs.SkipDir
		case strings.HasSuffix(path, "_test.go") || !slices.Contains([]string{".go", ".py"}, filepath.Ext(path)):
			return nil
		}
		source, err := os.ReadFile(path)
		for _, match := range spelled.FindAllSubmatch(source, -1) {
			found[string(match[1])] = path
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func TestTheVariablesKnownAreThoseThatAreRead(t *testing.T) {
	read, known := variablesInSource(t), Variables()
	for name, file := range read {
		if !slices.Contains(known, name) {
			t.Errorf("%s reads %s, which doctor would call unknown; make it a setting, or add it to onlyVariables", file, name)
		}
	}
	for _, name := range known {
		if read[name] == "" || WhyIgnored(name) != "" {
			t.Errorf("%s is listed as read, but no code reads it or it is also listed as ignored", name)
		}
	}
}
