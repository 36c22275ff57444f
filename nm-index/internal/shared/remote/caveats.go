package remote

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"neuralmind/nm-index/internal/shared/checkout"
	"neuralmind/schema/record"
)

// maxListed is how many of the files that differ are named.
const maxListed = 50

// standing is what a reader asked for.
type standing struct {
	ctx      context.Context
	checkout checkout.Checkout
	// pruned means that it named a generation that is gone.
	pruned bool
}

// Caveats implements [store.Remote].
func (s *Source) Caveats() (caveats []record.Diagnostic) {
	c, row := s.standing.checkout, s.Row
	var doubts []string
	if s.standing.pruned {
		doubts = append(doubts, "stands in for the one searched, which was pruned")
	}
	if row.Dirty {
		doubts = append(doubts, "was published from a dirty tree")
	}
	if !strings.HasPrefix(row.Commit, c.Commit) {
		doubts = append(doubts, fmt.Sprintf("is not of %.12s, which was not published", c.Commit))
	}
	var paths []string
	if c.Project.Git != nil {
		changed, untracked, err := c.Differences(s.standing.ctx, row.Commit)
		if paths = slices.Compact(slices.Sorted(slices.Values(append(changed, untracked...)))); err != nil {
			doubts = append(doubts, "may differ in any file: "+err.Error())
		} else if len(paths) > 0 {
			doubts = append(doubts, fmt.Sprintf("is behind this checkout in %d of its files", len(paths)))
		}
	}
	if len(doubts) == 0 {
		return nil
	}
	caveats = append(caveats, record.Diagnostic{
		Code:   record.CodeBehind,
		Reason: fmt.Sprintf("the shared snapshot of %.12s %s", row.Commit, strings.Join(doubts, ", and ")),
		Remedy: `read the files themselves, or start a local index with "neuralmind snapshot pull"`,
	})
	for _, path := range paths[:min(len(paths), maxListed)] {
		caveats = append(caveats, record.Diagnostic{Code: record.CodeStale, Path: path, Reason: "differs from the shared snapshot"})
	}
	return caveats
}
