package sharing

// ResetResult is the view of the command, for the doors that describe its JSON.
type ResetResult = resetView
