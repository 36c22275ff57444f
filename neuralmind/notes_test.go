//go:build unix

package main

import (
	"testing"

	"github.com/tidwall/gjson"
)

func TestMCPRemembersRecallsAndForgets(t *testing.T) {
	s := newServed(t).overStdio()
	id := gjson.Get(s.expect("remember", arguments{"text": "--round the tax once", "type": "gotcha", "files": []string{"shop/tax.py"}}, "status", "stored"), "id").Str
	s.expect("remember", arguments{"text": "--round the tax once."}, "status", "duplicate", "id", id)
	s.expect("remember", arguments{"text": "x", "type": "hunch"}, "code", "invalid_request", "error", "GOTCHA")
	s.expect("recall", arguments{"query": "tax rounding"}, "#", "1", "0.type", "GOTCHA", "0.files.0", "shop/tax.py")
	s.expect("forget", arguments{"ids": []string{"ffffffffffffff"}}, "code", "not_found")
	s.expect("forget", arguments{"ids": []string{id}}, "forgotten", "1")
	s.expect("recall", arguments{"query": "tax rounding"}, "#", "0")
}
