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
		define[queryDecisions](tool{name: "query_decisions", core: true, description: "Find the recorded decisions that still hold, with their reasons. Use it before changing a design."}),
		define[ask](tool{name: "ask", core: true, description: "The exact answer to a question about the code (who calls X) or a data source (total by region), or mode \"refused\" and the reason."}),
		define[why](tool{name: "why", description: "The decisions and commit trailers about a symbol or file, and the commits that last changed it."}),
		define[recordDecision](tool{name: "record_decision", writes: true, description: "Record a decision about files or symbols. It goes stale when their code changes."}),
		define[invalidateDecision](tool{name: "invalidate_decision", writes: true, description: "Retire a decision."}),
		define[auditDecisions](tool{name: "audit_decisions", description: "All decisions, or the stale ones."}),
		define[memorySearch](tool{name: "memory_search", description: "Find decisions, as short rows."}),
		define[memoryTimeline](tool{name: "memory_timeline", description: "The decisions made just before and after one."}),
		define[memoryGet](tool{name: "memory_get", description: "Whole decisions, by their ids."}),
		define[remember](tool{name: "remember", core: true, writes: true, description: "Keep a lesson for later sessions: a trap, a fix that worked, " +
			"a preference of the user's. One or two sentences that stand alone."}),
		define[recall](tool{name: "recall", core: true, description: "Find the lessons, decisions and facts that earlier sessions kept. " +
			"Use it before unfamiliar work, or when something fails."}),
		define[forget](tool{name: "forget", writes: true, description: "Delete notes for good, with their older versions."}),
		define[neighbors](tool{name: "structural_neighbors", description: "A symbol's callers, callees, bases, subclasses and importers."}),
		define[review](tool{name: "review", description: "The other files that a change may also need, best first, with reasons from git history and the call graph."}),
		define[gaps](tool{name: "structural_gaps", description: "The narrow bridges between parts of the code."}),
		define[complianceReport](tool{name: "compliance_report", description: "The comments and prose that cite compliance controls (SOC 2, NIST and others), with path:line."}),
		define[synapticNeighbors](tool{name: "synaptic_neighbors", description: "The files that are worked on or committed with a question's best hits."}),
		define[nextLikely](tool{name: "next_likely", description: "The files that are likely to be worked on after one, from past sessions and git history."}),
		define[feedback](tool{name: "feedback", writes: true, description: "Say that a file or symbol was right, or wrong, for the last question. Similar questions then rank it higher, or lower."}),
		define[transcriptsList](tool{name: "transcripts_list", description: "The past sessions whose transcripts are kept."}),
		define[transcriptsSearch](tool{name: "transcripts_search", description: "The passages of past sessions that are most about some words, each with a transcript and line to peek at."}),
		define[transcriptsGrep](tool{name: "transcripts_grep", description: "The lines of past sessions that match a regular expression."}),
		define[transcriptsPeek](tool{name: "transcripts_peek", description: "Read lines of a past session, or the place that a lesson came from."}),
		define[addFact](tool{name: "facts_add", writes: true, description: "Keep a fact as subject, predicate and object, unless it is already known."}),
		define[queryFacts](tool{name: "facts_query", description: "Find facts by a question, their parts, when they were believed or when they were so."}),
		define[invalidateFacts](tool{name: "facts_invalidate", writes: true, description: "Stop believing the facts that match. They stay on record."}),
		define[factNeighbors](tool{name: "facts_neighbors", description: "The facts within some hops of an entity."}),
		define[config](tool{name: "config", description: "NeuralMind's settings, and where each value came from. Only the user can change them."}),
		define[dataLocations](tool{name: "data_locations", description: "Everything that is stored, with the commands that export and delete it."}),
		define[synapseStats](tool{name: "synapse_stats", description: "What the memory holds."}),
		define[synapseDecay](tool{name: "synapse_decay", writes: true, description: "Remove what has faded from the memory."}),
		define[synapsePage](tool{name: "export_synapse_memory", writes: true, description: "Rewrite .neuralmind/SYNAPSE_MEMORY.md."}),
		define[markers](tool{name: "markers", description: "The marked sections of the project's Markdown, such as its core rules, and what is wrong with them."}),
		define[redirects](tool{name: "redirects", description: "The user's rules that deny or rewrite shell commands, or what they make of one command. " +
			"No tool can add, remove or trust a rule: the user does that with the command line."}),
		define[build](tool{name: "build", writes: true, description: "Index the project. The other tools do so themselves when needed."}),
		define[ingestDocument](tool{name: "ingest_document", writes: true, description: "Index a PDF, Markdown or text file inside the project, or a folder of them, and keep it current."}),
		define[stats](tool{name: "stats", description: "What the index holds."}),
		define[benchmark](tool{name: "benchmark", description: "The tokens that answers save in this project, against grep and reading."}),
		define[savings](tool{name: "savings", description: "An estimate of the tokens, and dollars, that answers have saved so far."}),
		define[metrics](tool{name: "metrics", description: "Use, latency and savings, day by day."}),
		define[health](tool{name: "health", description: "Whether the index is whole and matches the files."}),
	}
}
