package redirect

import (
	"errors"
	"strings"
	"testing"

	"neuralmind/schema/record"
)

// rulesOf compiles rules written as "program -> replacement" or "/pattern -> replacement".
func rulesOf(t *testing.T, written ...string) (rules []Rule) {
	for _, text := range written {
		rule, err := Compile(redirectOf(text))
		if err != nil {
			t.Fatal(err)
		}
		rules = append(rules, rule)
	}
	return rules
}

func redirectOf(text string) record.Redirect {
	match, replacement, _ := strings.Cut(text, " -> ")
	if pattern, ok := strings.CutPrefix(match, "/"); ok {
		return record.Redirect{Pattern: pattern, Replacement: replacement, Mode: record.ModeRewrite}
	}
	return record.Redirect{Program: match, Replacement: replacement, Mode: record.ModeRewrite}
}

// corrects checks commands against their corrections, where "" means untouched.
func corrects(t *testing.T, rules []Rule, cases map[string]string) {
	t.Helper()
	for command, want := range cases {
		got, err := Judge(rules, command)
		if err != nil || got.Command != want || (got.Mode == "") != (want == "") {
			t.Errorf("%s\n got %s %q, %v\nwant %q", command, got.Mode, got.Command, err, want)
		}
		if again, err := Judge(rules, got.Command); err != nil || again.Mode != "" {
			t.Errorf("the correction %q is refused in turn: %v, %v", got.Command, again, err)
		}
	}
}

func TestOnlyWhatWouldRunIsRedirected(t *testing.T) {
	// Each CARGO is run, and each cargo is not.
	cases := map[string]string{}
	for _, command := range []string{
		`CARGO build`, `cd x && CARGO build | tee y`, `CARGO a; CARGO b || CARGO c &`, "ls\r\nCARGO test", `(CARGO b) && { CARGO c; }`,
		`echo "é $(CARGO -V)" cargo`, "echo `CARGO -V`", `diff <(CARGO tree) cargo`, `if ! CARGO check; then CARGO fix; fi`,
		`A=1 B="x y" CARGO run >cargo 2>&1`, `V=$(CARGO -V)`, `env -u cargo A=1 CARGO b`, `sudo -Eu cargo nice -n 5 CARGO b`,
		`sudo -uroot CARGO b`, `time CARGO b`, `/usr/bin/time -o cargo CARGO b`, `timeout -k 1 5m CARGO t`, `ls | xargs -I {} -P4 CARGO {}`,
		`find . -name cargo -exec CARGO fmt {} \;`, `uv run --with cargo CARGO b`, "for i in cargo; do \\\n CARGO $i; done",
		`bash -c "cd $DIR && CARGO build \"$X\""`, `sh -euo pipefail -c 'echo cargo; CARGO b'`, `bash -lc "sh -c 'CARGO b'"`, `eval "CARGO b"`,
		"cat <<E\ncargo b\n$(CARGO -V)\nE", "cat <<'E' | CARGO b\n$(cargo b)\nE",
		`echo "cargo build"`, `ls # && cargo b`, `git commit -m 'x; cargo b'`, `which cargo`, `command -v cargo`, `cargo-watch`, `soldr cargo b`,
		`bash script.sh -c cargo`, `bash -c 'echo "cargo b"'`, `$cargo b`, `cargo=1`, `sudo -l cargo`, ``,
	} {
		given := strings.ReplaceAll(command, "CARGO", "cargo")
		if cases[given] = ""; given != command {
			cases[given] = strings.ReplaceAll(command, "CARGO", "soldr cargo")
		}
	}
	cases[`~/.cargo/bin/cargo b; \cargo c; "cargo" d`] = `soldr cargo b; soldr cargo c; soldr cargo d`
	cases[`bash -c cargo`] = `bash -c 'soldr c'argo`
	corrects(t, rulesOf(t, "cargo -> soldr cargo"), cases)
}

func TestTheReplacementIsLeftAlone(t *testing.T) {
	corrects(t, rulesOf(t, "python -> uv run python", "pip install -> uv add", "ls -> ls -la", "make -> CC='my cc' make", "node -> .bin/node", "tox -> python -m tox"), map[string]string{
		`python x.py`: `uv run python x.py`, `uv run python x.py`: "", `uv run --with a python`: "", `uv run bash -c 'python x'`: "",
		`uv run python a && python b`: `uv run python a && uv run python b`,
		`pip  install a`:              `uv add a`, `pip list`: "", `pip`: "",
		`ls x`: `ls -la x`, `make`: `CC='my cc' make`, `sh -c 'make all'`: `sh -c 'CC='\''my cc'\'' make all'`,
		`node a`: `.bin/node a`, `./.bin/node a`: "",
		`tox`: `uv run python -m tox`,
	})
}

func TestPatterns(t *testing.T) {
	corrects(t, rulesOf(t, `/\bblack\b -> ruff format`, `/^rg -r([ln]+) -> rg -\1`, `/\bpytest\b -> uv run pytest`,
		`/^git push(?P<to>.*) --force( |$) -> git push\g<to> --force-with-lease\2`, `/^cat (\S+) \| grep (\S+) -> grep \2 \1`, `/^home$ -> cd $HOME`), map[string]string{
		`cd a && black .`: `cd a && ruff format .`, `echo "black" 'a black' $black # black`: "", "cat <<E\nblack\nE": "",
		`echo "$(black -V)"`: `echo "$(ruff format -V)"`, `A=1 sudo rg -rln x`: `A=1 sudo rg -ln x`, `echo rg -rn`: "",
		`pytest -q`: `uv run pytest -q`, `uv run pytest`: "", `uv run --frozen pytest`: "",
		`git push "$R" --force; ls`: `git push "$R" --force-with-lease; ls`, `git push; echo --force`: "", `git push -o "a --force b"`: "",
		`bash -c "git push $R --force"`:  `bash -c "git push $R --force-with-lease"`,
		`cd a && cat f | grep x | wc -l`: `cd a && grep x f | wc -l`, `cat f; echo \| grep x`: "",
		`sh -c "home"`: `sh -c "cd \$HOME"`,
	})
}

func TestWhatCannotBeCorrectedIsDenied(t *testing.T) {
	for rule, command := range map[string]string{`/^old -> new "`: "old x", `/^cp (\S+) (\S+) -> put \2 \1`: `sh -c "cp $A $B"`} {
		if got, err := Judge(rulesOf(t, rule), command); err != nil || got.Mode != record.ModeDeny || got.Command != "" {
			t.Errorf("%s: got %+v, %v", command, got, err)
		}
	}
}

func TestOneRuleThatDeniesIsEnough(t *testing.T) {
	rules := rulesOf(t, "a -> x", "b -> y", "c -> z")
	rules[1].Mode = record.ModeDeny
	if got, _ := Judge(rules, "a; b; c"); got.Mode != record.ModeDeny || got.Command != "x; y; z" || len(got.Rules) != 3 {
		t.Errorf("got %+v", got)
	}
}

func TestWhatIsLetThrough(t *testing.T) {
	rules := rulesOf(t, "npm -> pnpm", "pnpm -> npm")
	if got, err := Judge(rules, `npm "open`); got.Mode != "" || !errors.Is(err, errUnread) {
		t.Errorf("a broken command got %+v, %v", got, err)
	}
	if got, err := Judge(rules, "npm i"); got.Mode != "" || err == nil || !strings.Contains(err.Error(), "npm and pnpm") {
		t.Errorf("rules in a circle got %+v, %v", got, err)
	}
}

func TestBadRules(t *testing.T) {
	for rule, want := range map[string]string{
		"a -> ": "one command", "a -> cd x && a": "one command", "a -> b # c": "one command", "a -> b >c": "one command", "a -> a": "the same",
		"a|b -> c": "not a program", "/(?<!x)a -> b": "RE2", "/a* -> b": "empty text", `/(a) -> \2`: "no such group", `/a -> \g<x>`: "no such group",
	} {
		if _, err := Compile(redirectOf(rule)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", rule, err, want)
		}
	}
}

func FuzzJudge(f *testing.F) {
	f.Add("bash -c \"echo `cargo \\`x\\``\" <<-E | black\n\t$(cargo)\n\tE")
	f.Fuzz(func(t *testing.T, command string) {
		rules := rulesOf(t, "cargo -> soldr cargo", `/\bblack\b( \|)? -> ruff format\1`)
		if got, _ := Judge(rules, command); got.Command != "" {
			if again, err := Judge(rules, got.Command); err != nil || again.Mode != "" {
				t.Errorf("%q became %q, which is refused in turn", command, got.Command)
			}
		}
	})
}
