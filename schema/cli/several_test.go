package cli

import (
	"context"
	"fmt"
	"strings"
	"testing"
)

type listing struct {
	Files []string                 `long:"files" several:"yes"`
	Type  string                   `long:"type"`
	Args  struct{ Words []string } `positional-args:"yes"`
}

func (*listing) Run(context.Context, IO) error { return nil }

func TestAFlagCanTakeSeveralValues(t *testing.T) {
	verb := Verb{New: func() Command { return new(listing) }}
	for args, want := range map[string]string{
		"x --files a b --type t y":  "&{[a b] t {[x y]}}",
		"--files a b -- --files c":  "&{[a b]  {[--files c]}}",
		"--files=a x --files b c":   "&{[a b c]  {[x]}}",
		"--type t x --files a=b,c ": "&{[a=b,c] t {[x]}}",
	} {
		if got, err := verb.Parse(strings.Fields(args)); err != nil || fmt.Sprint(got) != want {
			t.Errorf("%s gave %v, %v", args, got, err)
		}
	}
	if _, err := verb.Parse([]string{"x", "--files"}); err == nil {
		t.Error("an empty list was accepted")
	}
}
