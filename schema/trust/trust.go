// Package trust keeps the user's word that a repository's file may act on their
// behalf. It is a hash of the file, kept in the user's data folder, where neither
// a clone nor an archive can put one.
package trust

import (
	"crypto/sha256"
	"encoding/hex"
	"path/filepath"
	"slices"
	"strings"

	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/safefile"
	"neuralmind/schema/settings"
)

// maxFile is the largest file that can be trusted, in bytes.
const maxFile = 256 << 10

// RedirectFiles are where a repository keeps its redirects.
var RedirectFiles = []string{".neuralmind-redirects.toml", ".simba/redirects.toml"}

// A repository keeps the menu of each data source in MenuFolder, as NAME.yaml.
const (
	MenuFolder = ".neuralmind-sources"
	MenuSuffix = ".yaml"
)

// Menus lists a project's menus, from its root.
func Menus(p project.Project) (paths []string) {
	entries, _ := safefile.ReadDir(filepath.Join(p.Root, MenuFolder)) // most projects have none
	for _, entry := range entries {
		if name := entry.Name(); strings.HasSuffix(name, MenuSuffix) && !strings.HasPrefix(name, ".") {
			paths = append(paths, MenuFolder+"/"+name)
		}
	}
	return paths
}

// Read returns a file and its state. Act on the text that it returns, which is
// what was hashed, and never read the file again.
func Read(p project.Project, path string) (record.Trust, error) {
	data, _, err := p.ReadFile(path, maxFile)
	if err != nil {
		return record.Trust{}, err
	}
	file := record.Trust{Root: p.Root, Path: path, State: record.Untrusted, SHA256: hash(data), Text: settings.Text(data)}
	grants, err := load()
	for _, g := range grants {
		switch {
		case g.Project != identity(p) || g.Path != path:
		case g.SHA256 == file.SHA256:
			file.State = record.Trusted
		default:
			file.State = record.TrustLapsed
		}
	}
	return file, err
}

// Grant trusts a file as [Read] returned it, in place of any earlier version.
func Grant(p project.Project, file record.Trust) error {
	return change(func(grants []grant) []grant {
		return append(without(grants, p, file.Path), grant{Project: identity(p), Root: p.Root, Path: file.Path, SHA256: file.SHA256})
	})
}

// GrantText trusts a file that was just written for the user, for as long as it holds data.
func GrantText(p project.Project, path string, data []byte) error {
	return Grant(p, record.Trust{Path: path, SHA256: hash(data)})
}

func hash(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}

// Withdraw takes back the trust in one file.
func Withdraw(p project.Project, path string) error {
	return change(func(grants []grant) []grant { return without(grants, p, path) })
}

func without(grants []grant, p project.Project, path string) []grant {
	return slices.DeleteFunc(grants, func(g grant) bool { return g.Project == identity(p) && g.Path == path })
}

// Revoke takes back all trust in a project, and returns the files that had it.
func Revoke(p project.Project) (revoked []record.Trust, err error) {
	err = change(func(grants []grant) []grant {
		return slices.DeleteFunc(grants, func(g grant) bool {
			ours := g.Project == identity(p) || g.Root == p.Root
			if ours {
				revoked = append(revoked, record.Trust{Root: p.Root, Path: g.Path, State: record.Untrusted})
			}
			return ours
		})
	})
	return revoked, err
}

// Granted returns the files that were trusted, in every project, as they were then.
func Granted() ([]record.Trust, error) {
	grants, err := load()
	files := make([]record.Trust, len(grants))
	for i, g := range grants {
		files[i] = record.Trust{Root: g.Root, Path: g.Path, State: record.Trusted, SHA256: g.SHA256}
	}
	return files, err
}

// identity is the same for a project in each of its repository's worktrees.
func identity(p project.Project) string {
	if p.Git == nil {
		return p.Root
	}
	return filepath.Join(p.Git.CommonDir, p.Root[len(p.Git.Top):])
}
