package command

import (
	"os"
	"strings"
)

// LooksLikeProject reports whether an argument is a folder, spelled as no name or question would be.
func LooksLikeProject(arg string) bool {
	return (strings.HasPrefix(arg, ".") || strings.HasPrefix(arg, "/")) && IsFolder(arg)
}

// Arrange swaps PATH with the command's other argument if they were plainly given the other way round.
func Arrange(path, other *string) {
	if *path != "" && LooksLikeProject(*other) && !IsFolder(*path) {
		*path, *other = *other, *path
	}
}

// PathFirst takes PATH from two arguments, of which it is usually the first.
func PathFirst(args []string) (path string, rest []string) {
	path, other := args[0], args[1]
	Arrange(&path, &other)
	return path, []string{other}
}

// IsFolder reports whether there is a folder at path.
func IsFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
