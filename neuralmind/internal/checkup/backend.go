package checkup

import (
	"neuralmind/neuralmind/internal/command"
	"neuralmind/schema/settings"
)

// checkBackend passes, because the setting does no harm and the Python NeuralMind may still read it.
func checkBackend(s *command.Session) []check {
	if notice, chosen := settings.IgnoredBackend(s.Project); chosen {
		return []check{{Name: "Backend", Status: ok, Detail: command.Describe(notice)}}
	}
	return nil
}
