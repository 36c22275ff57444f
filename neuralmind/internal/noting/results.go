package noting

// The views of the commands, for the doors that describe their JSON.
type (
	RememberResult = remembered
	ListResult     = notes
	ShowResult     = shown
	ForgetResult   = forgotten
	// Note is one entry of a list.
	Note = note
)
