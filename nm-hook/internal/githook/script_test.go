package githook

import (
	"strings"
	"testing"
)

const block = startMarker + "\nours\n" + endMarker + "\n"

func TestWhereTheBlockGoes(t *testing.T) {
	// Each script has @ where the block belongs.
	for _, marked := range []string{
		"@", "echo no first line\n@", "@exit 0", "#!/bin/sh\n@", "#!/usr/bin/env bash\necho 'caf\xe9'\n\n@",
		"#!/bin/sh\n@echo no final newline", "#!/bin/sh\n@work\nexit 0\n", "#!/bin/zsh\n@exec other \"$@\"\n",
		"#!/bin/sh\n@. \"$(dirname \"$0\")/h\"\n", "#!/bin/sh\n@cd web\n", "#!/bin/sh\n@set -eu\n", "#!/bin/sh -e\n@work\n",
		"#!/bin/sh\n@echo continued \\\n",
	} {
		at := strings.Index(strings.ReplaceAll(marked, "$@", "$_"), "@")
		script, want := marked[:at]+marked[at+1:], marked[:at]+block+marked[at+1:]
		got, err := withBlock(script, block)
		again, _ := withBlock(got, block)
		before, after, _, _ := split(got)
		if err != nil || got != want || again != want || before+after != script {
			t.Errorf("%q: got %q, then %q, %v", script, got, again, err)
		}
	}
}

func TestOldBlocksAreReplacedInPlace(t *testing.T) {
	old := startMarker + "\nexit 1\n" + endMarker
	got, err := withBlock("#!/bin/sh\nfirst\n"+old+"\nsecond\n"+old, block)
	if want := "#!/bin/sh\nfirst\n" + block + "second\n"; err != nil || got != want {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestScriptsThatAreLeftAlone(t *testing.T) {
	for _, script := range []string{
		"#!/usr/bin/env python3\n", "\ufeff#!/usr/bin/fish\n", "\x7fELF\x00", "#!/bin/sh\r\necho\r\n",
		startMarker + "\nmine\n", endMarker + "\n", startMarker + "\nmine\n" + block,
	} {
		if got, err := withBlock(script, block); err == nil {
			t.Errorf("%q became %q", script, got)
		}
	}
}
