package cli

import (
	"os"
	"regexp"
	"strings"
	"syscall"
)

// fixes are for what the system commonly says of a file.
var fixes = []struct {
	cause syscall.Errno
	fix   string
}{
	{syscall.ENOENT, "check the path"},
	{syscall.ENOTDIR, "a part of the path is a file"},
	{syscall.EISDIR, "name a file"},
	{syscall.EACCES, "check its owner and permissions"},
	{syscall.EROFS, "choose a place that can be written"},
	{syscall.ENOSPC, "free some space, and try again"},
}

// describe takes the system call out of an error about a file, and adds a fix if it has none.
// It goes by the text, since that is all that a stage's error brings to the driver.
func describe(err error) string {
	text := strings.ReplaceAll(err.Error(), "write "+os.Stdout.Name()+": ", "cannot write the output: ")
	for _, known := range fixes {
		cause := known.cause.Error()
		if !strings.Contains(text, cause) {
			continue
		}
		call := regexp.MustCompile(`(^|: )(?:open|l?stat|read|write|mkdir) ([^:]+: ` + regexp.QuoteMeta(cause) + `)`)
		if text = call.ReplaceAllString(text, "$1$2"); strings.HasSuffix(text, cause) {
			text += "; " + known.fix
		}
	}
	return text
}
