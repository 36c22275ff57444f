package indexing

// The views of the commands, for the doors that describe their JSON.
type (
	BuildResult = built
	StatsResult = statsView
)
