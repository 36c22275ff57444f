package history

import (
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"neuralmind/schema/record"
)

// logOf is what git prints for a commit that renames one file and deletes another, an empty commit, and one more.
func logOf(subject, from, to string) string {
	return strings.Join([]string{
		"", "c3", "30", subject, "\nR090", from, to, "D", to + "2",
		"", "c2", "20", subject,
		"", "c1", "10", subject, "\nA", from, "",
	}, "\x00")
}

func FuzzNoNameOrSubjectShiftsTheFields(f *testing.F) {
	f.Add("Move the cart", "shop/cart.py", "shop/basket.py")
	f.Add("", "R100", "\nD")
	f.Fuzz(func(t *testing.T, subject, from, to string) {
		if from == "" || to == "" || strings.Contains(subject+from+to, "\x00") {
			t.Skip()
		}
		want := []record.Commit{
			{ID: "c3", Time: 30, Subject: clean(subject), Size: 2, Files: []record.CommitFile{{Path: to, From: from}, {Path: to + "2", Deleted: true}}},
			{ID: "c1", Time: 10, Subject: clean(subject), Size: 1, Files: []record.CommitFile{{Path: from}}},
		}
		if got := slices.Collect(parse(logOf(subject, from, to), "")); !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v, want %+v", got, want)
		}
	})
}

func FuzzABrokenLogGivesSoundCommits(f *testing.F) {
	log := logOf(strings.Repeat("€", maxSubject), "shop/a.py", "lib/a.py")
	f.Add(log, "shop/")
	f.Add(log[:strings.Index(log, "lib/")], "")
	f.Fuzz(func(t *testing.T, log, folder string) {
		for commit := range parse(log, folder) {
			if len(commit.Files) == 0 || len(commit.Files) > commit.Size || len(commit.Subject) > maxSubject || !utf8.ValidString(commit.Subject) {
				t.Errorf("got %+v", commit)
			}
		}
	})
}
