package asking

import (
	"cmp"
	"fmt"
	"strings"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/schema/record"
)

type report struct {
	Passed int `json:"passed"`
	Failed int `json:"failed"`
	// Unverified counts the golden questions whose value nobody vouches for.
	Unverified int                  `json:"unverified"`
	Cases      []record.Expectation `json:"cases"`
}

func newReport(cases []record.Expectation) report {
	r := report{Cases: cases}
	for _, e := range cases {
		switch e.Outcome {
		case record.ExpectationPassed:
			r.Passed++
		case record.ExpectationFailed:
			r.Failed++
		}
		if isUnverified(e) {
			r.Unverified++
		}
	}
	return r
}

func isUnverified(e record.Expectation) bool {
	return e.Bank == record.BankGolden && (e.Receipt == nil || e.Receipt.By == "" || e.Value == "" && e.Rows == nil)
}

const emptyBanks = "The banks are empty; add a question with \"neuralmind probes golden --record\".\n"

func (r report) Text(w *strings.Builder) {
	if len(r.Cases) == 0 {
		w.WriteString(emptyBanks)
		return
	}
	for _, e := range r.Cases {
		if e.Outcome == record.ExpectationFailed {
			fmt.Fprintf(w, "FAILED (%s) %s\n  %s\n", e.Bank, escapeBreaks(e.Question), escapeBreaks(e.Reason))
		} else if isUnverified(e) {
			fmt.Fprintf(w, "UNVERIFIED %s\n", escapeBreaks(e.Question))
		}
	}
	fmt.Fprintf(w, "%d passed, %d failed, %d unverified\n", r.Passed, r.Failed, r.Unverified)
}

type receipts report

func (r receipts) Text(w *strings.Builder) {
	if len(r.Cases) == 0 {
		w.WriteString(emptyBanks)
	}
	for _, e := range r.Cases {
		fmt.Fprintf(w, "%s\n  %s\n", escapeBreaks(e.Question), escapeBreaks(expects(e)+"; "+evidence(e)))
	}
}

func expects(e record.Expectation) string {
	switch {
	case e.Bank == record.BankTraps:
		return "a refusal"
	case e.Rows != nil:
		return command.Plural(len(e.Rows), "row")
	}
	return cmp.Or(e.Value, "any answer from "+cmp.Or(e.Probe, "any probe"))
}

func evidence(e record.Expectation) string {
	switch {
	case isUnverified(e):
		return "UNVERIFIED"
	case e.Receipt == nil:
		return "no receipt"
	}
	text := "verified by " + e.Receipt.By
	for _, part := range [][2]string{{" on ", e.Receipt.Date}, {" against ", e.Receipt.Source}, {": ", e.Receipt.Method}} {
		if part[1] != "" {
			text += part[0] + part[1]
		}
	}
	return text
}
