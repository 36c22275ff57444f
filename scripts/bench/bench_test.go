package main

import (
	"io"
	"slices"
	"testing"
)

func TestCompareInterleavesAndDropsTheFirstRound(t *testing.T) {
	var order []string
	side := func(name string, costs ...float64) trial {
		return func(round int) (float64, error) {
			order = append(order, name)
			return costs[round], nil
		}
	}
	b, result := &bench{options: options{Runs: 2}, log: io.Discard}, &table{}
	if err := b.compare(result, "work", side("a", 90, 1, 3), side("b", 0, 10, 10)); err != nil {
		t.Fatal(err)
	}
	if want := []string{"a", "b", "a", "b", "a", "b"}; !slices.Equal(order, want) {
		t.Errorf("ran %v", order)
	}
	if want := []string{"work", "2.000 s (1.000-3.000)", "10.000 s (10.000-10.000)", "5.0"}; !slices.Equal(result.rows[0], want) {
		t.Errorf("got %q", result.rows[0])
	}
}

func TestMemoryCountsDescendantsOnly(t *testing.T) {
	if got := treeKiB([]byte(" 1 0 1000\n 5 1 1\n 6 5 20\n 7 6 300\n 8 1 4000\n"), 5); got != 321 {
		t.Errorf("got %d KiB", got)
	}
}

func TestChoose(t *testing.T) {
	chosen, err := choose("graph, click")
	if err != nil || len(chosen) != 3 || chosen[0].name != "edges" || chosen[2].name != "click" {
		t.Errorf("got %v, %v", chosen, err)
	}
	if _, err := choose("sped"); err == nil {
		t.Error("an unknown section was accepted")
	}
}
