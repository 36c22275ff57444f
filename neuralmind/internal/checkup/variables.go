package checkup

import (
	"slices"
	"strings"

	"neuralmind/neuralmind/internal/reference"
)

// checkVariables warns of each of our variables that nothing reads. It never shows a value, which may be a key.
func checkVariables(environment []string) (checks []check) {
	const name = "Variable"
	known := reference.Variables()
	for _, assignment := range slices.Sorted(slices.Values(environment)) {
		variable, value, _ := strings.Cut(assignment, "=")
		if value == "" || !strings.HasPrefix(strings.ToUpper(variable), reference.Prefix) || slices.Contains(known, variable) {
			continue
		}
		if why := reference.WhyIgnored(variable); why != "" {
			checks = append(checks, check{name, warn, variable + " is ignored: " + why, "unset it, unless the Python NeuralMind needs it"})
		} else {
			checks = append(checks, check{name, warn, variable + " is unknown; the nearest name is " + reference.Nearest(variable),
				`correct or unset it; "neuralmind config list" shows the settings`})
		}
	}
	return checks
}
