// Package bank reads questions that have one right answer, works those answers
// out without the product, and compares. scripts/bench/ask/README.md has the format.
package bank

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"go.yaml.in/yaml/v3"

	"neuralmind/scripts/internal/suite"
)

const setFile = "set.yaml"

// Set is a data file or a repository, with the questions about it.
type Set struct {
	suite.Repository `yaml:",inline"`
	// File is empty if the questions are about the code.
	File, SHA256 string
	// Load makes the tables that the questions' queries read.
	Load   string
	Folder string `yaml:"-"`
	Halves []Half `yaml:"-"`
}

// Half is one file of questions.
type Half struct {
	Name      string `yaml:"-"`
	Questions []Question
	Traps     []Trap
}

// Question has one right answer, which is its query's.
type Question struct {
	Ask, SQL string
	Ordered  bool
}

// Trap is a question that must be refused.
type Trap struct{ Ask, Why string }

// Read returns the halves whose files match a pattern, in their sets.
func Read(pattern string) (sets []Set, err error) {
	paths, err := filepath.Glob(pattern)
	if err != nil {
		return nil, err
	}
	for _, path := range paths {
		if filepath.Base(path) == setFile {
			continue
		}
		if folder := filepath.Dir(path); len(sets) == 0 || sets[len(sets)-1].Folder != folder {
			sets = append(sets, Set{Folder: folder})
			if err := decode(filepath.Join(folder, setFile), &sets[len(sets)-1]); err != nil {
				return nil, err
			}
		}
		half := Half{Name: strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))}
		if err := decode(path, &half); err != nil {
			return nil, err
		}
		set := &sets[len(sets)-1]
		set.Halves = append(set.Halves, half)
	}
	if len(sets) == 0 {
		return nil, fmt.Errorf("no file of questions matches %s", pattern)
	}
	return sets, nil
}

func decode(path string, into any) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	decoder.KnownFields(true)
	if err := decoder.Decode(into); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

// Name is that of the set's folder.
func (s Set) Name() string { return filepath.Base(s.Folder) }

// Install makes an empty folder a repository that holds the set's code or data.
func (s Set) Install(workspace suite.Workspace, root string) (err error) {
	origin := s.Folder
	if s.GitHub != "" {
		if origin, err = workspace.Checkout(s.Repository); err != nil {
			return err
		}
	}
	if s.File == "" {
		_, err := suite.Git(".", "clone", "--quiet", "--shared", "--", origin, root)
		return err
	}
	data, err := os.ReadFile(filepath.Join(origin, s.File))
	if err != nil {
		return err
	}
	if sum := fmt.Sprintf("%x", sha256.Sum256(data)); sum != s.SHA256 {
		return fmt.Errorf("%s has the SHA-256 %s, not %q", s.File, sum, s.SHA256)
	}
	if _, err := suite.Git(root, "init", "--quiet"); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(root, filepath.Base(s.File)), data, 0o600)
}
