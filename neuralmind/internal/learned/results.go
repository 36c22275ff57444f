package learned

// The views of the commands, for the doors that describe their JSON.
type (
	InspectResult  = inspected
	SynapsesResult = synapsesView
)
