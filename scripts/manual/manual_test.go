package main

import (
	"cmp"
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"

	"neuralmind/schema/cli"
)

const checkout = "../.."

var testBin = cmp.Or(os.Getenv("NEURALMIND_TEST_BIN"), checkout+"/bin")

var describeOnce = sync.OnceValues(func() ([]cli.Declaration, error) { return describe(context.Background(), testBin) })

func declared(t *testing.T) []cli.Declaration {
	programs, err := describeOnce()
	must(t, err)
	return programs
}

func builtPrograms(t *testing.T) string {
	bin, err := filepath.Abs(testBin)
	must(t, err)
	return bin
}

// pages returns the text of the manual's pages, by their paths in the checkout.
func pages(t *testing.T) map[string]string {
	texts, top := map[string]string{}, os.DirFS(checkout)
	read := func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".md" {
			return err
		}
		text, err := fs.ReadFile(top, path)
		texts[path] = string(text)
		return err
	}
	must(t, read("README.md", nil, nil))
	must(t, fs.WalkDir(top, "docs", read))
	return texts
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestTheCommandsPageIsCurrent(t *testing.T) {
	const page = "docs/commands.md"
	if kept, err := os.ReadFile(filepath.Join(checkout, page)); err != nil || string(kept) != commandsPage(declared(t)) {
		t.Errorf(`%s is not what the commands declare; run "make docs"`, page)
	}
}

func TestTheCommandsPageLosesNoFlag(t *testing.T) {
	page := commandsPage(declared(t))
	_, shared, _ := strings.Cut(page, "## Shared flags")
	shared, _, _ = strings.Cut(shared, "\n## ")
	for _, command := range declared(t)[0].All() {
		if !command.Runs {
			continue
		}
		name := regexp.QuoteMeta(strings.TrimPrefix(command.Name, driver+" "))
		entry := regexp.MustCompile("(?m)^- \\*\\*`" + name + "[ `].*(\n  - .*)*").FindString(page)
		for _, flag := range command.Flags {
			spelling := "`" + flag.Spelling() + "`"
			usual := strings.Contains(shared, "**"+spelling)
			named := strings.Contains(entry, "`--"+flag.Long+"`") && strings.Contains(shared, strings.ReplaceAll(spelling, "|", `\|`))
			if entry == "" || !usual && !named && !strings.Contains(entry, spelling) {
				t.Errorf("the page does not have %s %s", command.Name, spelling)
			}
		}
	}
}
