package settings

import (
	"os"
	"slices"
	"strings"
)

// HistoryOff reports whether $NEURALMIND_HISTORY keeps git's history from being read and used.
func HistoryOff() bool {
	return slices.Contains([]string{"0", "false", "no", "off"}, strings.ToLower(strings.TrimSpace(os.Getenv("NEURALMIND_HISTORY"))))
}
