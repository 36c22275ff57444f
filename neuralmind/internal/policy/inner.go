package policy

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"neuralmind/schema/project"
	"neuralmind/schema/safefile"
	"neuralmind/schema/settings"
)

// maxSearched bounds the folders that [Discover] lists, since it may be given a whole disk.
const maxSearched = 5000

// Discover remembers the projects inside p that have a policy, the shallowest first.
// That costs too much for every call, so once p is built, [Load] goes by what was remembered.
func Discover(p project.Project) {
	if p.Built() {
		return
	}
	folders := []string{p.Root}
	for i := 0; i < min(len(folders), maxSearched); i++ {
		entries, _ := os.ReadDir(folders[i]) // what cannot be listed cannot be indexed
		for _, entry := range entries {
			switch name := entry.Name(); {
			case name == ".git" || name == project.StateDirName:
				if i > 0 {
					Remember(project.Project{Root: folders[i]})
				}
			case entry.IsDir() && name != "node_modules":
				folders = append(folders, filepath.Join(folders[i], name))
			}
		}
	}
}

// Remember makes a project's policy, if it has one, hold for the folders above it too.
func Remember(p project.Project) {
	if len(settings.ProjectSecurity(p)) > 0 && !slices.Contains(remembered(), p.Root) && os.MkdirAll(project.UserDataDir(), 0o700) == nil {
		_ = safefile.Append(project.GovernedList(), []byte(p.Root+"\x00")) // a home that cannot be written fails no call
	}
}

func remembered() []string {
	list, _ := safefile.Read(project.GovernedList()) // most users have none
	return strings.FieldsFunc(string(list), func(r rune) bool { return r == 0 })
}

// innerSections returns those of the projects inside p, whose files a call about p can reach.
func innerSections(p project.Project) (sections []settings.Security) {
	roots := remembered()
	if here, err := project.Find(""); err == nil {
		roots = append(roots, here.Root)
	}
	slices.Sort(roots)
	for _, root := range slices.Compact(roots) {
		if inside, err := filepath.Rel(p.Root, root); err == nil && inside != "." && filepath.IsLocal(inside) {
			sections = append(sections, settings.ProjectSecurity(project.Project{Root: root})...)
		}
	}
	return sections
}
