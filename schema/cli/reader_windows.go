package cli

import "os"

// abandoned cannot tell here; the next write will.
func abandoned(*os.File) bool { return false }
