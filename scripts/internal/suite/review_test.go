package suite

import "testing"

func TestEachFileOfATaskIsGivenInTurn(t *testing.T) {
	tasks := []Task{{Files: []string{"a", "b"}}, {Files: []string{"c", "d"}}}
	listed := map[string][]string{"a": {"x", "b"}, "b": {"b"}, "c": {"1", "2", "3", "4", "5", "d"}}
	if got := Foreseen(tasks, listed); got != 0.25 {
		t.Errorf("got %v, want 0.25: a file does not find itself, and a sixth place is a miss", got)
	}
}
