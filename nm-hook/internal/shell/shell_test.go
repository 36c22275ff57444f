package shell

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

var commands = map[string]string{
	`cat a.go "b c.go"`:                          "read a.go; read b c.go",
	`cat b\ c.go $FILE ~/x`:                      "read b c.go",
	`head -20 a.go; head -n5 a.go; head a.go`:    "read a.go[[1 20]]; read a.go[[1 5]]; read a.go[[1 10]]",
	`head -c 99 a.go; tail -n 5 a.go`:            "read a.go; read a.go",
	`sed -n '10,20p;30p;40,+2p;43q' a.go`:        "read a.go[[10 20] [30 30] [40 42]]",
	`sed -n '/main/,$p' a.go`:                    "read a.go",
	`nl -ba a.go | sed -n 5,9p`:                  "read a.go[[5 9]]",
	`cat a.go | grep -n retry`:                   "search a.go retry",
	`go test | grep FAIL | head -3`:              "",
	`rg -n -g '*.go' -C3 'max retries' src`:      "search src max retries",
	`grep -rne one -e two a.go src`:              "search . one|two",
	`git grep -i -- -x`:                          "search . -x",
	`rg --files; grep "$NAME" a.go`:              "",
	`sed -i '3s/a/b/' a.go`:                      "edit a.go[[3 3]]",
	`sed -i '' -e 's/a/b/' a.go`:                 "edit a.go",
	`sed -Ei.bak 's/i/b/' src/*.go`:              "edit src/x.go; edit src/y.go",
	`perl -pi -e 's/a/b/' a.go; perl -e 1 a.go`:  "edit a.go",
	"cat > new.go <<'E'\nrm a.go\nE":             "edit new.go",
	`echo x >> a.go 2>&1; echo y | tee -a log`:   "edit a.go; edit log",
	`go test > out.log 2>&1; rm -f old.LOG`:      "",
	`make &> out.txt; make | sed 1d | tee out`:   "",
	`(make; make test) 2> errors.txt`:            "",
	`./gen > z.go; echo x >> deps.txt`:           "edit z.go; edit deps.txt",
	`mv a.go z.go; git mv x.go src; cp a.go y`:   "edit a.go; edit z.go; edit x.go; edit src/x.go; edit y",
	`(cd src && cat x.go); cat a.go`:             "read src/x.go; read a.go",
	`cd src; timeout 5 env A=1 rm -f x.go`:       "edit src/x.go",
	`cd src; cd src/ && cat x.go; rm -rf out`:    "read src/x.go",
	`cd "$DIR" && cat a.go`:                      "",
	`bash -lc 'cd src && cat x.go'; cat a.go`:    "read src/x.go; read a.go",
	`echo "cat a.go > b"; f() { rm a.go; }`:      "",
	`cat 'a.go`:                                  "",
	`/opt/bin/neuralmind query "x" | grep retry`: "own neuralmind query",
	`ls | xargs -n 1 -I {} neuralmind skeleton`:  "own neuralmind skeleton",
	`ls | xargs grep neuralmind`:                 "",

	"apply_patch <<'E'\n*** Begin Patch\n*** Update File: a.go\n*** Move to: z.go\n@@\n-a\n+b\n*** End Patch\nE": "edit a.go; edit z.go",
}

func sampleFolder(t *testing.T) string {
	dir := t.TempDir()
	os.Mkdir(filepath.Join(dir, "src"), 0o700)
	for _, name := range []string{"a.go", "src/x.go", "src/y.go"} {
		if err := os.WriteFile(filepath.Join(dir, name), nil, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func TestAnalyze(t *testing.T) {
	dir := sampleFolder(t)
	for command, want := range commands {
		effects := Analyze(command, dir)
		var got []string
		for _, a := range effects.Actions {
			path, err := filepath.Rel(dir, a.Path)
			if err != nil {
				path = "."
			}
			got = append(got, strings.TrimSpace(strings.Replace(fmt.Sprintf("%s %s%v %s", a.Kind, path, a.Lines, a.Pattern), "[]", "", 1)))
		}
		for _, own := range effects.Own {
			got = append(got, "own "+own)
		}
		if got := strings.Join(got, "; "); got != want {
			t.Errorf("%s\n got %s\nwant %s", command, got, want)
		}
	}
}

func TestShuffledCommandsGiveSoundActions(t *testing.T) {
	dir, random := sampleFolder(t), rand.New(rand.NewPCG(1, 2))
	words := strings.Fields(`cat head sed grep rg mv cp tee perl cd git sh apply_patch env | && ; ( ) > - -- -n -i -e -c -t '' 3,1p 0p 2,4p a.go src src/*`)
	for range 20000 {
		var command strings.Builder
		for range 1 + random.IntN(7) {
			command.WriteString(words[random.IntN(len(words))] + " ")
		}
		for _, a := range Analyze(command.String(), dir).Actions {
			if a.Path == "" && a.Pattern == "" || len(a.Lines) > 0 && (a.Lines[0].First() < 1 || a.Lines[0].Len() < 1) {
				t.Fatalf("%s gave %+v", command.String(), a)
			}
		}
	}
}

func TestOnlyALoneNoisyCommandIsTrimmed(t *testing.T) {
	for command, want := range map[string]bool{
		"pip install rich": true, "cd x && . v/bin/activate; export A=1; B=2 python3.12 -m pip install . 2>&1": true, "neuralmind build": true,
		"pip list": false, "pip install a | tail": false, "pip install a > log": false, "pip install a && pytest": false, "": false,
		"make && pip install a": false, "pip install $(cat r)": false, "(pip install a)": false, "cd x || pip install a": false, "pip install a &": false,
	} {
		if got := Trimmer(command) != nil; got != want {
			t.Errorf("%q is trimmed: %v", command, got)
		}
	}
	log := "Collecting a\n  Downloading a.whl\nCollecting failure\nCollecting b\nSuccessfully installed a"
	want := "[neuralmind: 2 progress lines elided: Collecting a …]\nCollecting failure\nCollecting b\nSuccessfully installed a"
	if got := Trimmer("pip install a")(log); got != want {
		t.Errorf("got %q", got)
	}
}
