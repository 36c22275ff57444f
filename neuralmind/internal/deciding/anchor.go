package deciding

import (
	"os"
	"path/filepath"
	"strings"

	"neuralmind/schema/cli"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
)

// anchorOf reads FILE, FILE#SYMBOL or FILE:SYMBOL, or a bare symbol where one is expected.
func anchorOf(p project.Project, name string, symbol bool) (a record.Anchor, err error) {
	file := name
	if at := strings.IndexAny(name, "#:"); at > 0 && !exists(locate(p, name)) && (!symbol || exists(locate(p, name[:at]))) {
		file, a.Symbol = name[:at], strings.TrimLeft(name[at:], "#:")
	} else if symbol && name != "" {
		return record.Anchor{Symbol: name}, nil
	}
	location := locate(p, file)
	if a.Path, err = p.Rel(location); err != nil { // its folder does not exist yet
		a.Path, err = filepath.Rel(p.Root, location)
	}
	if err != nil || a.Path == "." || !filepath.IsLocal(a.Path) {
		return a, cli.Usagef("%q is no file in %s; if it is the project, put -- before it", name, p.Root)
	}
	return a, nil
}

// locate takes a file to be named from the project's root, unless only the working directory has it.
func locate(p project.Project, file string) string {
	fromRoot := filepath.Join(p.Root, file)
	if here, err := filepath.Abs(file); err == nil && (filepath.IsAbs(file) || exists(here) && !exists(fromRoot)) {
		return here
	}
	return fromRoot
}

func exists(location string) bool {
	_, err := os.Lstat(location)
	return err == nil
}
