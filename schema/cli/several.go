package cli

import (
	"strings"

	"github.com/jessevdk/go-flags"
)

// repeatSeveral rewrites "--files a b" as "--files=a --files=b" for the flags that are
// tagged several:"yes". The list ends at the next flag, or at "--".
func repeatSeveral(options []*flags.Option, args []string) []string {
	several := map[string]bool{}
	for _, option := range options {
		several["--"+option.LongName] = option.Field().Tag.Get("several") != ""
	}
	var rewritten []string
	listing := ""
	for i, arg := range args {
		switch {
		case arg == "--":
			return append(rewritten, args[i:]...)
		case several[arg] && i+1 < len(args) && !isFlag(args[i+1]):
			listing = arg
		case listing != "" && !isFlag(arg):
			rewritten = append(rewritten, listing+"="+arg)
		default:
			listing, rewritten = "", append(rewritten, arg)
		}
	}
	return rewritten
}

func isFlag(arg string) bool { return len(arg) > 1 && strings.HasPrefix(arg, "-") }
