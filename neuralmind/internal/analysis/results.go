package analysis

// GapsResult is the view of the command, for the doors that describe its JSON.
type GapsResult = gapsView
