package wiring

// The views of the commands, for the doors that describe their JSON.
type (
	ImpactResult      = impactView
	NeighborsResult   = neighborsView
	BlastRadiusResult = blastView
)
