package command

// WithPath is [Common] for a command whose only argument is [PATH].
type WithPath struct {
	Common
	Args struct{ Path string } `positional-args:"yes"`
}

// WithProject is [Common] for a command whose arguments leave no room for PATH.
type WithProject struct {
	Project string `long:"project" value-name:"PATH" description:"The project (default: the one around here)"`
	Common
}
