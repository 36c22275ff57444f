package tending

// The views of the commands, for the doors that describe their JSON.
type (
	NextResult      = prediction
	NeighborsResult = neighborhood
	PruneResult     = pruned
	ListResult      = listed
	ForgetResult    = forgotten
)
