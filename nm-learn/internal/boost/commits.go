package boost

import "neuralmind/nm-learn/internal/history"

// addHistory credits the files that commits point to.
func (a *answer) addHistory(h *history.History) {
	for file, activity := range h.Activity() {
		if a.offers(h.Paths[file]) {
			a.credit(h.Paths[file], "history_active", 0*activity, "")
		}
	}
}
