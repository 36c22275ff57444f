package transcript

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"neuralmind/schema/record"
)

type reading struct {
	about record.Transcript
	turns []string
	mark  record.Bookmark
}

func readText(t *testing.T, text string, bookmarks ...record.Bookmark) (r reading, err error) {
	t.Helper()
	var c command
	c.Args.File = filepath.Join(t.TempDir(), "log.jsonl")
	if err := os.WriteFile(c.Args.File, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	err = c.read(bookmarks, func(emitted record.Record) {
		switch emitted := emitted.(type) {
		case record.Transcript:
			r.about = emitted
		case record.Turn:
			r.turns = append(r.turns, strings.TrimSpace(string(emitted.Role)+" "+emitted.Tool)+": "+emitted.Text)
		case record.Bookmark:
			r.mark = emitted
		}
	})
	return r, err
}

func TestEachAgentsFileHoweverItIsSaved(t *testing.T) {
	const prompt = "user: why does the tax round down?"
	for agent, want := range map[string][]string{
		"claude": {
			prompt, "assistant: I will run the tests.", "call Bash: command: pytest -q\necho \"done\"",
			"error Bash: Exit code 1\nit says <system-reminder>", "user: use the venv",
			"user: [neuralmind: an image or document was left out]\nsee this", "call Bash: command: neuralmind transcripts peek s0",
			"result Bash: [neuralmind: lines of a kept transcript were left out]", "summary: The tax was looked at.",
		},
		"codex": {
			prompt, "call shell: command: pytest -q", "error shell: 1 failed", "call apply_patch: *** Begin Patch",
			"result apply_patch: Success.", "assistant: It is mended.", "summary: The tax was looked at.",
		},
		"gemini": {prompt, "assistant: I will look.", "call read_file: file_path: tax.py", "result read_file: RATE = 0.2", "assistant: It is mended."},
	} {
		data, err := os.ReadFile(filepath.Join("testdata", agent+".jsonl"))
		if err != nil {
			t.Fatal(err)
		}
		clean := string(data)
		wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
		for variant, text := range map[string]string{
			"clean": clean, "BOM": "\ufeff" + clean, "CRLF": strings.ReplaceAll(clean, "\n", "\r\n"), "UTF-16": wide,
			"no final newline": strings.TrimSpace(clean), "half a line": clean + `{"type":"user","message":{"content":"cut sh`,
		} {
			got, err := readText(t, text)
			if err != nil || got.about != (record.Transcript{ID: "s1", Agent: agent}) || !slices.Equal(got.turns, want) {
				t.Errorf("%s, %s: got %+v %q, %v", agent, variant, got.about, got.turns, err)
			}
		}
	}
}

func said(text string) string {
	return `{"type":"user","sessionId":"s1","message":{"content":"` + text + `"}}` + "\n"
}

func TestABookmarkHoldsUntilTheFileIsRewritten(t *testing.T) {
	first, err := readText(t, said("one")+said("two")[:20])
	if err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string][]string{
		said("one") + said("two"): {"user: two"},
		said("uno") + said("two"): {"user: uno", "user: two"},
		said("1"):                 {"user: 1"},
	} {
		if got, err := readText(t, text, first.mark); err != nil || !slices.Equal(got.turns, want) {
			t.Errorf("%s: got %q, %v", text, got.turns, err)
		}
	}
}

func TestOtherFilesAreRefused(t *testing.T) {
	for _, text := range []string{"", "a diary\n", `{"type":"user","name":"ann"}`, "[1]\n"} {
		if got, err := readText(t, text); err == nil || got.about.ID != "" {
			t.Errorf("%q was read as %+v", text, got)
		}
	}
}
