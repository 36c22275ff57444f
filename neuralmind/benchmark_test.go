//go:build unix

package main

import "testing"

func TestMCPBenchmarksABuiltProject(t *testing.T) {
	s := newServed(t).overStdio()
	s.expect("benchmark", nil, "error", "no index to measure")
	s.expect("build", nil)
	s.expect("benchmark", nil, "questions", "drafted", "summary", "against grep and reading", "ratio_vs_grep", "")
}
