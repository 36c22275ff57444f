package agents

import (
	"crypto/sha256"
	"embed"
	"fmt"
	"path/filepath"
	"strings"
)

//go:embed skills/*.md
var skillFiles embed.FS

const stampStart = "\n<!-- Installed by NeuralMind"

// stamped ends a skill with a digest of itself, by which any release knows that nobody edited it.
func stamped(skill string) string {
	sum := sha256.Sum256([]byte(skill))
	return fmt.Sprintf("%s%s (%x). Once edited, it is never replaced or removed. -->\n", skill, stampStart, sum[:6])
}

// skillTargets returns a file for each skill, under the project's or the user's folder of an agent.
func skillTargets(s Site, inProject, ofUser, next string) (targets []Target) {
	entries, _ := skillFiles.ReadDir("skills") // they are embedded
	for _, entry := range entries {
		skill, _ := skillFiles.ReadFile("skills/" + entry.Name())
		path := filepath.Join("skills", strings.TrimSuffix(entry.Name(), ".md"), "SKILL.md")
		target := Target{File: s.either(nil, filepath.Join(inProject, path), filepath.Join(ofUser, path)), Next: []string{next}}
		target.Content = stamped(string(skill))

		old, exists, err := target.Text()
		plain := strings.TrimRight(strings.ReplaceAll(old, "\r\n", "\n"), "\n") + "\n" // as git or an editor may have saved it
		body, _, _ := strings.Cut(plain, stampStart)
		switch {
		case err != nil:
			target.Spared = err.Error()
		case plain == target.Content:
			target.Content = old
		case exists && plain != stamped(body):
			target.Spared = "it was edited, or is not NeuralMind's; delete it first to get NeuralMind's own"
		}
		targets = append(targets, target)
	}
	return targets
}
