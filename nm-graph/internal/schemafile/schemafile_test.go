package schemafile

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"neuralmind/nm-graph/internal/classify"
	"neuralmind/nm-graph/internal/source"
	"neuralmind/schema/record"
)

var update = flag.Bool("update", false, "rewrite the golden files")

func eachSample(t testing.TB, test func(path, text string, file record.File)) {
	goldens, err := filepath.Glob("testdata/*.golden")
	if err != nil || len(goldens) == 0 {
		t.Fatal("no samples", err)
	}
	for _, golden := range goldens {
		path := strings.TrimSuffix(golden, ".golden")
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		test(path, string(data), record.File{ID: "f", Language: classify.FormatOf(path, string(data)).Language})
	}
}

func TestGolden(t *testing.T) {
	eachSample(t, func(path, text string, file record.File) {
		found, err := Outline(file, source.NewText(text))
		if err != nil {
			t.Fatal(path, err)
		}
		got := fmt.Sprintf("%s %q %q\n", file.Language, found.Package, found.Prose)
		for _, s := range found.Symbols {
			got += fmt.Sprintf("%d-%d %s %s #%s | %s", s.Lines.First(), s.Lines.Last(), s.Kind, s.Qualified, s.ID, s.Signature)
			if s.Doc != "" {
				got += fmt.Sprintf(" | %d %s", s.DocLine, s.Doc)
			}
			got += "\n"
		}
		if *update {
			err = os.WriteFile(path+".golden", []byte(got), 0o600)
		}
		if want, _ := os.ReadFile(path + ".golden"); err != nil || got != string(want) {
			t.Errorf("%s gave %v\n%s", path, err, got)
		}
	})
}

func TestDamagedFilesGiveSoundSymbols(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	eachSample(t, func(_, whole string, file record.File) {
		for range 500 {
			checkSymbols(t, file, source.NewText(whole[:random.IntN(len(whole))]+whole[random.IntN(len(whole)):]+"\n"))
		}
	})
}

func TestOtherYAMLAndJSONStayData(t *testing.T) {
	for name, text := range map[string]string{
		"package.json": `{"info": {}, "dependencies": {"swagger": "0.7.5"}}`,
		"ci.yaml":      "tools:\n  openapi: 3.0.0\nuse_swagger: 2.0\n",
		"site.yml":     "openapi: docs/api.yaml\n",
	} {
		if format := classify.FormatOf(name, text); Reads(format.Language) || format.Kind != record.FileData {
			t.Errorf("%s is %v", name, format)
		}
	}
}
