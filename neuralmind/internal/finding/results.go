package finding

// The views of the commands, for the doors that describe their JSON.
type (
	QueryResult    = answer
	SearchResult   = results
	SkeletonResult = outline
	WakeupResult   = overview
)
