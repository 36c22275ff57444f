package boost

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"neuralmind/nm-learn/internal/history"
	"neuralmind/schema/record"
)

const (
	// maxOffered is how many files that the search missed history may add, for each of its reasons.
	maxOffered = 3
	// closeCommit is how like the question a commit must be to add a file.
	closeCommit = 0.5
	// busyFile is the least activity that counts as full, so that a short history says little.
	busyFile = 30
	// A partner changed with the best file in at least this many of its commits, and this share.
	minTogether, minTogetherShare = 3, 0.25
)

// isLog reports whether a hit is a document or data that commits about anything change, as a change log is.
func isLog(hit *record.Hit, activity, busiest float64) bool {
	return hit.Signals["document"]+hit.Signals["data"] > 0 && activity > busiest/4
}

// addHistory credits the files that commits point to. Most of that counts only
// for a task, which is a commit to come; a question is about the code as it is.
func (a *answer) addHistory(h *history.History) {
	if len(h.Commits) == 0 {
		return
	}
	leaders := a.leaders()
	matches, activity, task := h.Match(a.query.Text), h.Habit(), h.IsTask(a.query.Text)
	a.offerClosest(h, matches)
	busiest := max(busyFile, slices.Max(activity))
	for i := range a.hits {
		hit := &a.hits[i]
		if task {
			give(hit, record.SignalTask, 1, "")
		}
		file, known := h.File(hit.Path)
		if !known || isLog(hit, activity[file], busiest) {
			continue
		}
		m := matches[file]
		if give(hit, "history_commit", m.Commit, changedIn(m.Alike)); task && hit.Signals["document"]+hit.Signals["data"] == 0 {
			give(hit, "history_words", m.Words, "")
			give(hit, "history_share", m.Share, "")
			give(hit, record.SignalBusyTest, hit.Signals["test"]*math.Log1p(activity[file])/math.Log1p(busiest), "")
		}
	}
	if len(leaders) > 0 {
		a.creditPartners(h, leaders[0])
	}
}

func changedIn(commits int) string {
	switch commits {
	case 0:
		return ""
	case 1:
		return "changed in a commit with words like these"
	}
	return fmt.Sprintf("changed in %d commits with words like these", commits)
}

// offerClosest adds the files of commits that say much the same as the question.
func (a *answer) offerClosest(h *history.History, matches []history.Match) {
	var files []int
	for file, m := range matches {
		if m.Commit >= closeCommit && !a.offers(h.Paths[file]) {
			files = append(files, file)
		}
	}
	slices.SortStableFunc(files, func(x, y int) int { return cmp.Compare(matches[y].Commit, matches[x].Commit) })
	for _, file := range files[:min(len(files), maxOffered)] {
		a.hits = append(a.hits, record.Hit{Path: h.Paths[file]})
	}
}

func (a *answer) creditPartners(h *history.History, leader string) {
	for i, partner := range h.Partners(leader) {
		share := float64(partner.Together) / float64(partner.Of+1)
		if partner.Together < minTogether || share < minTogetherShare {
			return
		}
		if i < maxOffered || a.offers(partner.Path) {
			a.credit(partner.Path, "history_partner", share, fmt.Sprintf("changed with %s in %d of %d commits", leader, partner.Together, partner.Of))
		}
	}
}
