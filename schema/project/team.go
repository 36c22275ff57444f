package project

// Where memory from elsewhere is found, from the project's root.
const (
	// TeamFile is the bundle that a team commits.
	TeamFile = ".neuralmind-team-memory.json"
	// LegacyMemory is the Python NeuralMind's database.
	LegacyMemory = StateDirName + "/synapses.db"
	// LegacyDecisions is its database of decisions.
	LegacyDecisions = StateDirName + "/memory.db"
)
