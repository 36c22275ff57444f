package settings

// Every setting is declared here, and listed in docs/reference/settings.md by "go test ./settings -update".

// What is indexed.
var (
	Mode             = define(Setting{Key: "mode", Kind: Choice("auto", "prose", "code"), Default: "auto", Scope: ProjectOnly, Summary: "Whether the project is searched as code or as prose"})
	GraphSource      = define(Setting{Key: "graph_source", Kind: Choice("auto", "builtin", "built-in", "graphify"), Default: "auto", Scope: ProjectOnly, Summary: "Where the graph comes from"})
	Include          = define(Setting{Key: "include", Kind: GlobList, Scope: ProjectOnly, Summary: "The only files to index"})
	Exclude          = define(Setting{Key: "exclude", Kind: GlobList, Scope: ProjectOnly, Summary: "Files never to index"})
	IncludeIgnored   = define(Setting{Key: "include_ignored", Kind: GlobList, Scope: ProjectOnly, Summary: "Files to index although git ignores them"})
	RespectGitignore = define(Setting{Key: "respect_gitignore", Kind: Switch, Default: "true", Scope: ProjectOnly, Summary: "Leave out what git ignores"})
	StaleAfter       = define(Setting{Key: "stale_after", Kind: Age, Scope: ProjectOnly, Summary: "How long the index may lag before doctor fails"})
	Vectors          = define(Setting{Key: "index.vectors", Variable: "NEURALMIND_VECTORS", Kind: Choice("background", "wait", "off"), Default: "background", Summary: "When to compute missing vectors; off uses words alone"})
	VectorBudget     = define(Setting{Key: "index.vector_budget", Variable: "NEURALMIND_VECTOR_BUDGET", Kind: Count(0), Default: "200000", Summary: "Cards and chunks that get a vector, the most useful first; 0 for all"})
	Precision        = define(Setting{Key: "index.precision", Variable: "NEURALMIND_PRECISION", Kind: Switch, Default: "false", Scope: Anywhere, Summary: "Take edges from a *.scip file in the project's root"})
	ChunkSize        = define(Setting{Key: "documents.chunk_size", Variable: "NEURALMIND_CHUNK_SIZE", Kind: Count(1), Default: "750", Scope: Anywhere, Summary: "The bytes that ingest-content aims for in a chunk"})
	IngestTimeout    = define(Setting{Key: "documents.timeout", Variable: "NEURALMIND_INGEST_TIMEOUT", Kind: Count(0), Default: "0", Summary: "Seconds after which ingest-content stops; 0 for no limit"})
	SweepLimit       = define(Setting{Key: "index.sweep_limit", Variable: "NEURALMIND_SWEEP_LIMIT", Kind: Count(0), Default: "20000", Scope: Anywhere, Summary: "Above this many files, a read leaves the search for edits to the background; 0 for no limit"})
)

// What is remembered.
var (
	History        = define(Setting{Key: "history.enabled", Variable: "NEURALMIND_HISTORY", Kind: Switch, Default: "true", Scope: ProjectMayLower, Summary: "Read git's history, and rank with it"})
	HistoryCommits = define(Setting{Key: "history.commits", Variable: "NEURALMIND_HISTORY_COMMITS", Kind: Count(1), Default: "3000", Scope: ProjectMayLower, Summary: "Commits to read"})
	Memory         = define(Setting{Key: "memory.enabled", Variable: "NEURALMIND_MEMORY", Kind: Switch, Default: "true", Scope: ProjectMayLower, Summary: "Keep questions, and learn from use"})
	NoLearn        = define(Setting{Key: "memory.no_learn", Variable: "NEURALMIND_NO_LEARN", Kind: Switch, Default: "false", Scope: ProjectMayRaise, Summary: "Read the memory, write nothing, and never build a missing index"})
	MaxEvents      = define(Setting{Key: "memory.max_events", Variable: "NEURALMIND_MAX_EVENTS", Kind: Count(1), Default: "50000", Summary: "Events to keep"})
	Namespace      = define(Setting{Key: "memory.namespace", Variable: "NEURALMIND_NAMESPACE", Kind: Word, Scope: Anywhere, Summary: "The namespace to learn in, instead of the branch's"})
	Page           = define(Setting{Key: "memory.page", Variable: "NEURALMIND_SYNAPSE_EXPORT", Kind: Switch, Default: "true", Scope: ProjectMayLower, Summary: "Keep SYNAPSE_MEMORY.md current"})
	DecisionScan   = define(Setting{Key: "decisions.scan", Variable: "NEURALMIND_DECISION_SCAN", Kind: Switch, Default: "true", Scope: ProjectMayLower, Summary: "Compare decisions with HEAD, and import trailers"})
	DecisionSearch = define(Setting{Key: "decisions.search", Variable: "NEURALMIND_DECISION_SEARCH", Kind: Choice("hybrid", "semantic", "keyword"), Default: "hybrid", Scope: Anywhere, Summary: "How decisions are searched"})
	TeamMemory     = define(Setting{Key: "team.inherit", Variable: "NEURALMIND_TEAM_MEMORY", Kind: Switch, Default: "true", Scope: ProjectMayLower, Summary: "Inherit the team's committed memory"})
	Actor          = define(Setting{Key: "team.actor", Variable: "NEURALMIND_ACTOR_EMAIL", Kind: Line, Summary: "Who is acting in changes to the team's rules"})
)

// What hooks do.
var (
	Bypass        = define(Setting{Key: "hooks.bypass", Variable: "NEURALMIND_BYPASS", Kind: Switch, Default: "false", Summary: "No hook does anything"})
	HookTimeout   = define(Setting{Key: "hooks.timeout", Variable: "NEURALMIND_HOOK_TIMEOUT", Kind: Amount, Summary: "Seconds that any hook may take"})
	SessionEnd    = define(Setting{Key: "hooks.session_end", Variable: "NEURALMIND_SESSION_END", Kind: Switch, Default: "true", Summary: "Act when a turn or a session ends"})
	PromptBlock   = define(Setting{Key: "hooks.prompt_block", Variable: "NEURALMIND_SYNAPSE_INJECT", Kind: Switch, Default: "true", Scope: ProjectMayLower, Summary: "Add a block of code to prompts about the project"})
	NotesUnasked  = define(Setting{Key: "hooks.notes", Variable: "NEURALMIND_NOTE_INJECT", Kind: Switch, Default: "true", Scope: ProjectMayLower, Summary: "Bring up notes unasked, in hooks and in answers"})
	StaleGuard    = define(Setting{Key: "hooks.stale_guard", Variable: "NEURALMIND_STALE_GUARD", Kind: Switch, Default: "true", Scope: ProjectMayLower, Summary: "Before an edit, warn of decisions that no longer hold"})
	MinSimilarity = define(Setting{Key: "hooks.min_similarity", Variable: "NEURALMIND_RECALL_MIN_SIMILARITY", Kind: Number, Scope: Anywhere, Summary: "The similarity that a prompt needs for a block"})
	Recap         = define(Setting{Key: "hooks.recap", Variable: "NEURALMIND_SESSION_RECAP", Kind: Switch, Default: "true", Scope: ProjectMayLower, Summary: "Keep prompts, and recap the last session"})
	RecapDays     = define(Setting{Key: "hooks.recap_days", Variable: "NEURALMIND_SESSION_RECAP_MAX_AGE_DAYS", Kind: Amount, Default: "14", Scope: ProjectMayLower, Summary: "No recap of a session idle for longer"})
	LearnEdits    = define(Setting{Key: "hooks.learn_edits", Variable: "NEURALMIND_REUSE_FEEDBACK", Kind: Switch, Default: "true", Scope: ProjectMayLower, Summary: "Learn from the agent's edits"})
	ReadDedup     = define(Setting{Key: "hooks.read_dedup", Variable: "NEURALMIND_READ_DEDUP", Kind: Switch, Default: "true", Scope: ProjectMayLower, Summary: "Replace a repeated read of an unchanged file"})
	TrimOutput    = define(Setting{Key: "output.trim", Variable: "NEURALMIND_BASH_REPLACE", Kind: Switch, Default: "false", Summary: "Trim noisy logs"})
	KeepOutput    = define(Setting{Key: "output.keep", Variable: "NEURALMIND_OUTPUT_CACHE", Kind: Switch, Default: "true", Scope: ProjectMayLower, Summary: "Keep the output of the agent's commands"})
	MaxOutput     = define(Setting{Key: "output.max_bytes", Variable: "NEURALMIND_OUTPUT_CACHE_MAX", Kind: Amount, Default: "2097152", Scope: ProjectMayLower, Summary: "Bytes of an output to keep"})
	MaskOutput    = define(Setting{Key: "output.mask", Variable: "NEURALMIND_OUTPUT_REDACT", Kind: Switch, Default: "true", Scope: ProjectMayRaise, Summary: "Mask secrets in the output that is kept"})
)

// What is kept of sessions. A repository cannot set the limits, since lower ones delete.
var (
	Transcripts         = define(Setting{Key: "transcripts.enabled", Variable: "NEURALMIND_TRANSCRIPTS", Kind: Switch, Default: "true", Scope: ProjectMayLower, Summary: "Keep sessions' transcripts"})
	TranscriptDays      = define(Setting{Key: "transcripts.max_days", Variable: "NEURALMIND_TRANSCRIPTS_MAX_DAYS", Kind: Amount, Default: "90", Summary: "Days that a transcript stays after its last save"})
	TranscriptMegabytes = define(Setting{Key: "transcripts.max_mb", Variable: "NEURALMIND_TRANSCRIPTS_MAX_MB", Kind: Amount, Default: "500", Summary: "Megabytes that a repository's transcripts may take"})
	TranscriptReminder  = define(Setting{Key: "transcripts.remind", Variable: "NEURALMIND_TRANSCRIPTS_REMIND", Kind: Switch, Default: "true", Scope: ProjectMayLower, Summary: "Tell a new session of a transcript that no lesson came from"})
)

// What is reported of use.
var (
	EventLog       = define(Setting{Key: "usage.activity", Variable: "NEURALMIND_EVENT_LOG", Kind: Switch, Default: "true", Scope: ProjectMayLower, Summary: "Keep the feed that activity and the page show"})
	AuditMegabytes = define(Setting{Key: "audit.max_mb", Variable: "NEURALMIND_AUDIT_MAX_MB", Kind: Count(0), Default: "128", Summary: "Megabytes of the audit log to keep; 0 keeps all"})
	PriceModel     = define(Setting{Key: "usage.model", Variable: "NEURALMIND_PRICE_MODEL", Kind: Word, Default: "claude-opus-4-8", Summary: "The model that savings are priced for"})
	Price          = define(Setting{Key: "usage.price", Variable: "NEURALMIND_PRICE", Kind: Amount, Summary: "Dollars for a million of that model's input tokens, instead of the built-in price"})
)

// The user's rules.
var (
	CoreRules      = define(Setting{Key: "rules.core", Variable: "NEURALMIND_CORE_RULES", Kind: Switch, Default: "true", Scope: ProjectMayLower, Summary: "Repeat the core rules with every prompt"})
	CoreBytes      = define(Setting{Key: "rules.core_bytes", Variable: "NEURALMIND_CORE_RULES_MAX", Kind: Count(1), Default: "4000", Scope: ProjectMayLower, Summary: "Bytes of core rules to repeat"})
	Redirects      = define(Setting{Key: "rules.redirects", Variable: "NEURALMIND_REDIRECTS", Kind: Switch, Default: "true", Summary: "Apply redirects to the agent's shell commands"})
	RedirectMode   = define(Setting{Key: "rules.redirect_mode", Variable: "NEURALMIND_REDIRECT_MODE", Kind: Choice("deny", "rewrite"), Default: "deny", Summary: "What a redirect does unless it says"})
	ContextWarning = define(Setting{Key: "context.warn_percent", Variable: "NEURALMIND_CONTEXT_WARN_PERCENT", Kind: Count(0), Default: "75", Summary: "Warn once when this much of the context is used; 0 for never"})
	ContextWindow  = define(Setting{Key: "context.window", Variable: "NEURALMIND_CONTEXT_WINDOW", Kind: Count(1), Summary: "Tokens that a conversation holds, instead of what the agent says"})
)

// Questions about data.
var (
	MaskAnswers  = define(Setting{Key: "sources.mask", Variable: "NEURALMIND_MASK_ANSWERS", Kind: Switch, Default: "true", Scope: ProjectMayRaise, Summary: "Mask personal values in answers about data"})
	ProbeTimeout = define(Setting{Key: "sources.timeout", Variable: "NEURALMIND_PROBE_TIMEOUT", Kind: Count(1), Default: "30", Summary: "Seconds that a probe may take"})
)

// The team's shared index. A repository chooses neither the server nor its own name there.
var (
	SharedURL        = define(Setting{Key: "shared.url", Variable: "NEURALMIND_SHARED_URL", Kind: Secret, Summary: "The PostgreSQL database of the shared index, as postgres://USER:PASSWORD@HOST/DATABASE"})
	SharedRepository = define(Setting{Key: "shared.repository", Variable: "NEURALMIND_SHARED_REPOSITORY", Kind: Line, Summary: "The repository's name there, instead of its origin's"})
	SharedCommit     = define(Setting{Key: "shared.commit", Variable: "NEURALMIND_SHARED_COMMIT", Kind: Line, Summary: "The commit to read or publish, instead of HEAD"})
	SharedBranch     = define(Setting{Key: "shared.branch", Variable: "NEURALMIND_SHARED_BRANCH", Kind: Line, Summary: "The branch to publish on, or to read the newest snapshot of"})
	SharedDirty      = define(Setting{Key: "shared.dirty", Variable: "NEURALMIND_SHARED_DIRTY", Kind: Switch, Default: "false", Summary: "Publish a tree that differs from its commit, marked as such"})
	SharedTimeout    = define(Setting{Key: "shared.timeout", Variable: "NEURALMIND_SHARED_TIMEOUT", Kind: Amount, Default: "30", Summary: "Seconds that the database may take to answer"})
	SharedCache      = define(Setting{Key: "shared.cache_mb", Variable: "NEURALMIND_SHARED_CACHE_MB", Kind: Count(0), Default: "512", Summary: "Megabytes of the shared index to keep on this machine; 0 for none"})
)

// Programs, servers and models.
var (
	NoProgress   = define(Setting{Key: "cli.no_progress", Variable: "NEURALMIND_NO_PROGRESS", Kind: Switch, Default: "false", Summary: "Show no progress"})
	NoDaemon     = define(Setting{Key: "cli.no_daemon", Variable: "NEURALMIND_NO_DAEMON", Kind: Switch, Default: "false", Summary: "Never ask the daemon"})
	DaemonHome   = define(Setting{Key: "daemon.home", Variable: "NEURALMIND_DAEMON_HOME", Kind: Path, Summary: "The folder of the daemon's files"})
	MCPTools     = define(Setting{Key: "mcp.tools", Variable: "NEURALMIND_MCP_TOOLS", Kind: Line, Summary: "The MCP tools to list, or all"})
	MCPToken     = define(Setting{Key: "mcp.token", Variable: "NEURALMIND_MCP_TOKEN", Kind: Secret, Summary: "The token of MCP over HTTP"})
	Editor       = define(Setting{Key: "serve.editor", Variable: "NEURALMIND_EDITOR", Kind: Program, Summary: "The editor that the page opens files in, instead of $VISUAL or $EDITOR"})
	ModelDir     = define(Setting{Key: "model.folder", Variable: "NEURALMIND_ONNX_MODEL_DIR", Kind: Path, Summary: "A folder with model.onnx and tokenizer.json, instead of the download"})
	Download     = define(Setting{Key: "model.download", Variable: "NEURALMIND_DOWNLOAD", Kind: Switch, Default: "true", Summary: "Download the model when it is missing"})
	ModelThreads = define(Setting{Key: "model.threads", Variable: "NEURALMIND_ORT_THREADS", Kind: Count(0), Default: "0", Summary: "Most texts to embed at once; 0 for one on each core"})
	ModelLibrary = define(Setting{Key: "model.library", Variable: "NEURALMIND_ORT_LIBRARY", Kind: Path, Summary: "The ONNX Runtime library to load"})

	embedderURL   = define(Setting{Key: "embedder.url", Variable: "NEURALMIND_EMBED_URL", Kind: Address, Summary: "A server with the OpenAI embeddings API, instead of the local model"})
	embedderModel = define(Setting{Key: "embedder.model", Variable: "NEURALMIND_EMBED_MODEL", Kind: Line, Summary: "That server's model"})
	embedderKey   = define(Setting{Key: "embedder.api_key", Variable: "NEURALMIND_EMBED_API_KEY", Kind: Secret, Summary: "That server's key"})

	chatEnabled  = define(Setting{Key: "local_models.enabled", Kind: Switch, Default: "false", Summary: "Have a language model write comments for optimize-docs"})
	chatEndpoint = define(Setting{Key: "local_models.endpoint", Kind: Address, Summary: "A server with the OpenAI chat API"})
	chatModel    = define(Setting{Key: "local_models.model", Kind: Line, Summary: "That server's model"})
	chatKey      = define(Setting{Key: "local_models.api_key", Kind: Secret, Summary: "That server's key"})

	AskFallback = define(Setting{Key: "ask.fallback", Kind: Switch, Default: "false", Summary: "Let the model of local_models pick a probe for wording that ask does not know"})

	stageGraph  = define(Setting{Key: "stages.graph", Variable: "NEURALMIND_STAGE_GRAPH", Kind: Program, Summary: "A shell command that replaces nm-graph"})
	stageEmbed  = define(Setting{Key: "stages.embed", Variable: "NEURALMIND_STAGE_EMBED", Kind: Program, Summary: "A shell command that replaces nm-embed"})
	stageIndex  = define(Setting{Key: "stages.index", Variable: "NEURALMIND_STAGE_INDEX", Kind: Program, Summary: "A shell command that replaces nm-index"})
	stageLearn  = define(Setting{Key: "stages.learn", Variable: "NEURALMIND_STAGE_LEARN", Kind: Program, Summary: "A shell command that replaces nm-learn"})
	stageSelect = define(Setting{Key: "stages.select", Variable: "NEURALMIND_STAGE_SELECT", Kind: Program, Summary: "A shell command that replaces nm-select"})
)
