package pasted

import (
	"slices"
	"strconv"
	"strings"
	"testing"
)

func FuzzFramesLieApartInTheText(f *testing.F) {
	f.Add("  File \"a/b.py\", line 3, in f\n    g()\nb.py:4: in f\nCaused by: x\n\tat a.b.C.d(C.java:5)\n")
	f.Add("main.f(0x1)\n\t/a/b.go:12 +0x1d\n at f (C:\\a b.js:1:2)\nf@http://h/a.js:1:2\n#0 /a.php(3): f()\na.rb:1:in `f'")
	f.Fuzz(func(t *testing.T, text string) {
		frames, end := Frames(text), 0
		slices.SortFunc(frames, func(a, b Frame) int { return a.Start - b.Start })
		for _, frame := range frames {
			if frame.Start < end || !strings.Contains(text[frame.Start:frame.End], strconv.Itoa(frame.Line)) || strings.Contains(frame.Path, `\`) {
				t.Errorf("got %+v after byte %d", frame, end)
			}
			end = frame.End
		}
		if _, at := NewText(text).Quote(text); at < 0 || at > strings.Count(text, "\n") {
			t.Errorf("the text quotes its line %d", at)
		}
	})
}
