package mcpserver

func tools() []tool {
	return []tool{
		define[query](tool{name: "query", core: true, description: "Ask where or how something is done in this repository, in plain words, " +
			"or paste an error message. Returns the source that answers it, with path:first-last, best first. " +
			"Use this before grep or reading files: it finds code by meaning as well as by name, and one call usually replaces several searches and reads."}),
		define[search](tool{name: "search", core: true, description: "Find definitions by name (Session.request) or description, as a list of " +
			"places and signatures. Unlike grep it returns definitions, not every mention; all definitions of an exact name come first."}),
		define[impact](tool{name: "impact", core: true, description: "List what calls, extends, imports or refers to a symbol, with path:line. " +
			"Use it before changing or removing one, instead of grepping the name: dependents are resolved through imports and types, " +
			"and unproven calls are listed apart."}),
		define[skeleton](tool{name: "skeleton", core: true, description: "Outline a file: every symbol with its signature and line range. " +
			"Use it before reading a long file, then read only the lines you need."}),
		define[wakeup](tool{name: "wakeup", core: true, description: "What this project is and its most-used symbols, in about 500 tokens. " +
			"Use it first in a repository you do not know."}),
		define[neighbors](tool{name: "structural_neighbors", description: "A symbol's callers, callees, bases, subclasses and importers."}),
		define[review](tool{name: "review", description: "The other files that a change may also need, best first, with reasons from git history and the call graph."}),
		define[gaps](tool{name: "structural_gaps", description: "The narrow bridges between parts of the code."}),
		define[synapticNeighbors](tool{name: "synaptic_neighbors", description: "The files that are worked on or committed with a question's best hits."}),
		define[nextLikely](tool{name: "next_likely", description: "The files that are likely to be worked on after one, from past sessions and git history."}),
		define[feedback](tool{name: "feedback", writes: true, description: "Say that a file or symbol was right, or wrong, for the last question. Similar questions then rank it higher, or lower."}),
		define[synapseStats](tool{name: "synapse_stats", description: "What the memory holds."}),
		define[synapseDecay](tool{name: "synapse_decay", writes: true, description: "Remove what has faded from the memory."}),
		define[synapsePage](tool{name: "export_synapse_memory", writes: true, description: "Rewrite .neuralmind/SYNAPSE_MEMORY.md."}),
		define[build](tool{name: "build", writes: true, description: "Index the project. The other tools do so themselves when needed."}),
		define[stats](tool{name: "stats", description: "What the index holds."}),
		define[benchmark](tool{name: "benchmark", description: "The tokens that answers save in this project, against grep and reading."}),
		define[health](tool{name: "health", description: "Whether the index is whole and matches the files."}),
	}
}
