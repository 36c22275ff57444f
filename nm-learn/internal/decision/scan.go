package decision

import (
	"fmt"
	"slices"
	"strings"

	"neuralmind/schema/record"
)

const (
	staleEvidence = "Marked STALE: "
	maxNamed      = 3
)

// scan takes in the anchors as they were compared with a commit, and gives every decision the status that follows.
func (s Store) scan(compared []record.Decision, head string) ([]record.Decision, error) {
	stored, err := s.All()
	if err != nil {
		return nil, err
	}
	fresh, all := byID(compared), slices.Clone(stored)
	for i, d := range all {
		if found := fresh[d.ID]; found != nil && found.Revision == d.Revision && len(found.Anchors) == len(withAnchors(d).Anchors) {
			all[i].Anchors, all[i].Commit = found.Anchors, found.Commit
		}
		if found := fresh[d.ID]; found != nil {
			all[i].Outcome, all[i].Orphaned = found.Outcome, found.Orphaned
		}
	}
	reasons := staleReasons(all, head)
	for i, d := range all {
		if all[i], err = s.settle(stored[i], d, reasons[d.ID]); err != nil {
			return nil, err
		}
	}
	return all, nil
}

func byID(decisions []record.Decision) map[string]*record.Decision {
	found := make(map[string]*record.Decision, len(decisions))
	for i, d := range decisions {
		found[d.ID] = &decisions[i]
	}
	return found
}

// followsCode is false for a decision that a person or another program retired, which only a person restores.
func followsCode(d record.Decision) bool {
	return d.Status == record.NoteActive || d.Status == record.NoteStale && d.StaleReason != ""
}

// staleReasons says, by id, why decisions do not hold: their code changed, or one that they depend on fell.
func staleReasons(all []record.Decision, head string) map[string]string {
	reasons, dependents := map[string]string{}, map[string][]record.Decision{}
	var fallen []record.Decision
	for _, d := range all {
		if reasons[d.ID] = changeOf(d, head); reasons[d.ID] != "" || !followsCode(d) {
			fallen = append(fallen, d)
			continue
		}
		for _, id := range d.DependsOn {
			dependents[id] = append(dependents[id], d)
		}
	}
	for ; len(fallen) > 0; fallen = fallen[1:] {
		for _, d := range dependents[fallen[0].ID] {
			if reasons[d.ID] == "" {
				reasons[d.ID] = fmt.Sprintf("it depends on %q (%s), which no longer holds", fallen[0].Title, fallen[0].ID)
				fallen = append(fallen, d)
			}
		}
	}
	return reasons
}

// changeOf keeps a reason for as long as the same code differs, so that it names the commit at which that was noticed.
func changeOf(d record.Decision, head string) string {
	var changes []string
	for _, a := range d.Anchors {
		if a.Change == record.AnchorDeleted {
			changes = append(changes, a.String()+" was deleted")
		} else if a.Change != "" {
			changes = append(changes, a.String()+" changed")
		}
	}
	if len(changes) == 0 {
		return ""
	}
	if more := len(changes) - maxNamed; more > 0 {
		changes = append(changes[:maxNamed], fmt.Sprint("and ", more, " more"))
	}
	switch reason := strings.Join(changes, ", ") + " since this decision was recorded"; {
	case strings.HasPrefix(d.StaleReason, reason):
		return d.StaleReason
	case head == "":
		return reason
	default:
		return fmt.Sprintf("%s (seen at commit %.7s)", reason, head)
	}
}

// settle writes what a scan found out about one decision.
func (s Store) settle(old, d record.Decision, reason string) (record.Decision, error) {
	if followsCode(d) && reason != d.StaleReason {
		d = withReason(d, reason)
	}
	if d.Status != old.Status && d.Outcome != record.DecisionImported {
		if d.Outcome = record.DecisionRevived; d.Status == record.NoteStale {
			d.Outcome = record.DecisionWentStale
		}
	}
	if d.Status != old.Status || !slices.Equal(filesOf(d), filesOf(old)) {
		return s.write(d, s.notes.Update)
	}
	if d.StaleReason != old.StaleReason || d.Commit != old.Commit || !slices.Equal(d.Anchors, old.Anchors) {
		return d, s.writeDetails(d)
	}
	return d, nil
}

// withReason replaces the evidence of staleness, so that switching branches does not pile it up.
func withReason(d record.Decision, reason string) record.Decision {
	d.Evidence = slices.DeleteFunc(slices.Clone(d.Evidence), func(line string) bool { return line == staleEvidence+d.StaleReason })
	if d.Status, d.StaleReason = record.NoteActive, reason; reason != "" {
		d.Status, d.Evidence = record.NoteStale, append(d.Evidence, staleEvidence+reason)
	}
	return d
}
