package audit

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"neuralmind/schema/record"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func add(t *testing.T, l Log, n int, details map[string]any) {
	t.Helper()
	if err := l.Append(t.Context(), slices.Repeat([]record.Audit{{Category: "ci", Action: "run", Details: details}}, n)...); err != nil {
		t.Fatal(err)
	}
}

// released is a copy of a log of format 1, with five entries.
func released(t *testing.T) Log {
	l := Log(filepath.Join(t.TempDir(), Folder))
	if err := os.CopyFS(string(l), os.DirFS("testdata/format1")); err != nil {
		t.Fatal(err)
	}
	return l
}

func rewrite(t *testing.T, l Log, change func(lines []string) []string) {
	lines := slices.Collect(strings.Lines(string(must(os.ReadFile(l.path(currentName))))))
	if err := os.WriteFile(l.path(currentName), []byte(strings.Join(change(lines), "")), 0o600); err != nil {
		t.Fatal(err)
	}
}

func verified(t *testing.T, l Log) record.AuditCheck {
	return must(must(l.Snapshot(t.Context())).Verify())
}

func resealed(line string) string {
	body, _, _ := strings.Cut(strings.Replace(line, "success", "failure", 1), hashKey)
	sealed, _ := closeLine([]byte(body))
	return string(sealed) + "\n"
}

func TestTheFirstChangeIsNamedAndOutlivesLaterEntries(t *testing.T) {
	for name, c := range map[string]struct {
		change  func(l []string) []string
		problem string
		entry   int
	}{
		"untouched":        {func(l []string) []string { return l }, "", 0},
		"no final newline": {func(l []string) []string { l[4] = strings.TrimSpace(l[4]); return l }, "", 0},
		"saved on Windows": {func(l []string) []string {
			return []string{"\ufeff", strings.ReplaceAll(strings.Join(l, ""), "\n", "\r\n")}
		}, "", 0},
		"edited":        {func(l []string) []string { l[2] = strings.Replace(l[2], "success", "denied", 1); return l }, record.EntryAltered, 3},
		"rehashed":      {func(l []string) []string { l[2] = resealed(l[2]); return l }, record.EntryAltered, 3},
		"last rehashed": {func(l []string) []string { l[4] = resealed(l[4]); return l }, record.EntryAltered, 5},
		"garbage":       {func(l []string) []string { return append(l, "oops") }, record.EntryAltered, 6},
		"first gone":    {func(l []string) []string { return l[1:] }, record.EntryRemoved, 1},
		"middle gone":   {func(l []string) []string { return slices.Delete(l, 1, 3) }, record.EntryRemoved, 2},
		"tail cut":      {func(l []string) []string { return l[:3] }, record.EntryRemoved, 4},
		"cut in a line": {func(l []string) []string { l[4] = l[4][:40]; return l }, record.EntryRemoved, 5},
		"emptied":       {func([]string) []string { return nil }, record.EntryRemoved, 1},
		"swapped":       {func(l []string) []string { l[1], l[3] = l[3], l[1]; return l }, record.EntryReordered, 2},
		"repeated":      {func(l []string) []string { return append(l, l[0]) }, record.EntryReordered, 1},
	} {
		l := released(t)
		rewrite(t, l, c.change)
		for range 2 {
			if got := verified(t, l); got.Problem != c.problem || got.Entry != c.entry || got.OK != (c.problem == "") {
				t.Errorf("%s: %+v", name, got)
			}
			add(t, l, 1, nil)
		}
	}
}

func TestAWriterMayDieInMidLine(t *testing.T) {
	whole := released(t)
	add(t, whole, 1, nil)
	next := must(os.ReadFile(whole.path(currentName)))[len(must(os.ReadFile("testdata/format1/"+currentName))):]
	for _, written := range []int{1, 5, 10, 11, len(next) / 2, len(next) - 3, len(next) - 2, len(next) - 1, len(next)} {
		l := released(t)
		rewrite(t, l, func(lines []string) []string { return append(lines, string(next[:written])) })
		before := verified(t, l)
		add(t, l, 1, nil)
		// The seventh is the entry itself if it was whole, or else the note that it was dropped.
		if after := verified(t, l); !before.OK || !after.OK || after.Unfinished || after.Total != 7 {
			t.Fatalf("after %d bytes: %+v, then %+v", written, before, after)
		}
	}
}

func TestRotationContinuesTheChain(t *testing.T) {
	l, count := released(t), rotateAt/maxText
	add(t, l, count, map[string]any{"text": strings.Repeat(".", maxText)})
	add(t, l, 1, nil)
	got := verified(t, l)
	if !got.OK || got.Total != count+7 || got.ContinuesFrom != archiveName(count+5) || !got.ArchiveChecked {
		t.Fatalf("%+v", got)
	}
	os.Remove(l.path(got.ContinuesFrom))
	if got = verified(t, l); !got.OK || got.Total != 2 || got.ArchiveChecked {
		t.Errorf("without the archive: %+v", got)
	}
}

func TestPruningIsToldFromRemoval(t *testing.T) {
	t.Setenv("NEURALMIND_AUDIT_MAX_MB", "17")
	l := released(t)
	rotate := func() {
		rewrite(t, l, func(lines []string) []string { return append([]string{strings.Repeat(" ", rotateAt)}, lines...) })
		add(t, l, 1, nil)
	}
	rotate()
	if got := verified(t, l); !got.OK || got.Pruned != 0 || !got.ArchiveChecked {
		t.Fatalf("within the limit: %+v", got)
	}
	rotate()
	got := verified(t, l)
	if _, err := os.Stat(l.path(archiveName(5))); err == nil || !got.OK || got.Pruned != 5 || got.Missing != 0 || got.ArchiveChecked {
		t.Fatalf("over the limit: %+v", got)
	}
	os.Remove(l.path(got.ContinuesFrom))
	if got = verified(t, l); got.Pruned != 5 || got.Missing != 2 {
		t.Errorf("after a removal by hand: %+v", got)
	}
	t.Setenv("NEURALMIND_AUDIT_MAX_MB", "0")
	rotate()
	rotate()
	if got = verified(t, l); !got.OK || got.Pruned+got.Missing != 7 {
		t.Errorf("without a limit: %+v", got)
	}
}

func TestALostHeadIsNoticedAndRecorded(t *testing.T) {
	l := released(t)
	os.Remove(l.path(headName))
	if got := verified(t, l); got.OK {
		t.Errorf("%+v", got)
	}
	add(t, l, 1, nil)
	if log := must(os.ReadFile(l.path(currentName))); !verified(t, l).OK || !bytes.Contains(log, []byte(`"lost":"head"`)) {
		t.Errorf("%s", log)
	}
}

func TestSecretsAreMaskedAndLinesAreBounded(t *testing.T) {
	l, secret := released(t), "ghp_"+strings.Repeat("aB3x9Z", 6)
	add(t, l, 1, map[string]any{"arguments": []string{"use " + secret}})
	add(t, l, 1, map[string]any{"many": slices.Repeat([]string{"word"}, maxLine)})
	if log := must(os.ReadFile(l.path(currentName))); !verified(t, l).OK || bytes.Contains(log, []byte(secret)) || len(log) > maxLine {
		t.Errorf("%s", log)
	}
}
