package main

import (
	"cmp"
	"os"
	"testing"
)

func TestTheCommandsPageIsCurrent(t *testing.T) {
	programs, err := describe(t.Context(), cmp.Or(os.Getenv("NEURALMIND_TEST_BIN"), "../../bin"))
	if err != nil {
		t.Fatal(err)
	}
	const page = "docs/commands.generated.md"
	if kept, err := os.ReadFile("../../" + page); err != nil || string(kept) != commandsPage(programs) {
		t.Errorf(`%s is not what the commands declare; run "make docs"`, page)
	}
}
