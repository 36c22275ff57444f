package record

// The types of the records that hooks exchange.
const (
	TypeHook        = "hook"
	TypeEvent       = "event"
	TypeOutput      = "output"
	TypeReplacement = "replacement"
	TypeReply       = "reply"
	TypeRecap       = "recap"
)

// How each kind of recap begins. Text that holds one is our own, and teaches nothing.
const (
	RecapHeading     = "NeuralMind session recap"
	CompactedHeading = "NeuralMind pre-compaction record"
)

// Hook is one call from an agent. It comes before that call's events.
type Hook struct {
	// Agent is claude, codex, cursor, gemini or hermes.
	Agent string `json:"agent"`
	// Name is what the agent calls the occasion, such as "PostToolUse".
	Name string `json:"name"`
	// TakesContext is set when a reply can add text to the conversation.
	TakesContext bool `json:"takes_context,omitempty"`
	// Result is set when a reply can replace the tool's result. It is that
	// result in the agent's own JSON, without its text.
	Result string `json:"result,omitempty"`
	// Transcript is the absolute path of the file in which the agent logs the session, if it names one.
	Transcript string `json:"transcript,omitempty"`
	// Window is how many tokens the conversation can hold, if the agent says.
	Window int `json:"window,omitempty"`
	// Input is set when a reply can change a shell command and still leave the agent to ask
	// the user about it. It is the tool's input in the agent's own JSON, without the command.
	Input string `json:"input,omitempty"`
	// Guarded is set when one of the user's rules may apply, so that "nm-hook guard" is worth starting.
	Guarded bool `json:"guarded,omitempty"`
}

// EventKind says what happened in an agent's session.
type EventKind string

// The kinds of event.
const (
	EventStart   EventKind = "start"
	EventPrompt  EventKind = "prompt"
	EventRead    EventKind = "read"
	EventEdit    EventKind = "edit"
	EventSearch  EventKind = "search"
	EventCommand EventKind = "command"
	EventCompact EventKind = "compact"
	EventStop    EventKind = "stop"
	EventEnd     EventKind = "end"
	// EventIntent is an edit that is about to be made. It is not remembered.
	EventIntent EventKind = "intent"
)

// Why a session starts, besides being new.
const (
	SourceResume  = "resume"
	SourceClear   = "clear"
	SourceCompact = "compact"
)

// Event is something that a user or an agent did, in words that fit every agent.
type Event struct {
	Kind    EventKind `json:"kind"`
	Agent   string    `json:"agent,omitempty"`
	Session string    `json:"session,omitempty"`
	// Subagent tells apart the conversations within one session.
	Subagent string `json:"subagent,omitempty"`
	// Call names the tool call, so that one reported twice counts once.
	Call string `json:"call,omitempty"`
	// Source is why a session starts: resume, clear or compact. A new one has none.
	Source string `json:"source,omitempty"`
	// Machine marks a prompt that no person wrote.
	Machine bool `json:"machine,omitempty"`

	Path string `json:"path,omitempty"`
	// Lines are those that were read, or those that an edit left changed, where known.
	Lines []Span `json:"lines,omitempty"`
	// Digest identifies the text of a read whose result is worth replacing when it repeats.
	Digest string `json:"digest,omitempty"`
	// Text is the prompt, the search pattern or the command line.
	Text string `json:"text,omitempty"`
	// ExitCode is not 0 for a command that failed, and Error is then what it printed.
	ExitCode int    `json:"exit_code,omitempty"`
	Error    string `json:"error,omitempty"`

	// Time, in RFC 3339, is when a remembered event happened.
	Time string `json:"time,omitempty"`
	// Prompt is the text of the prompt that a remembered event followed.
	Prompt string `json:"prompt,omitempty"`
}

// Printed is a command's standard output and standard error.
type Printed struct {
	Stdout string `json:"stdout"`
	Stderr string `json:"stderr"`
}

// Output is what a shell command printed.
type Output struct {
	// Time is when it was kept, in Unix seconds.
	Time     float64 `json:"ts,omitempty"`
	Command  string  `json:"command"`
	ExitCode int     `json:"exit_code"`
	Printed
	// Redacted lists the kinds of secret that were masked.
	Redacted []string `json:"redacted,omitzero"`
	// Trimmed is the same without its progress lines, when that was asked for and is shorter.
	Trimmed *Printed `json:"trimmed,omitempty"`
}

// Replacement is what the agent is to see instead of a tool's result.
type Replacement struct {
	// Text stands for a file's content or a command's standard output.
	Text   string `json:"text"`
	Stderr string `json:"stderr,omitempty"`
}

// Reply is what a hook prints, in the agent's own format.
type Reply struct {
	Text string `json:"text"`
}

// Recap says what one session was about. Without a session to tell of, it has only counts.
type Recap struct {
	// Stored counts the sessions that are remembered, and Removed those just deleted.
	Stored  int    `json:"stored"`
	Removed int    `json:"removed,omitempty"`
	Session string `json:"session,omitempty"`
	Agent   string `json:"agent,omitempty"`
	// LastActive is in RFC 3339.
	LastActive string `json:"last_active,omitempty"`
	// Prompts are the first and the latest few, out of PromptCount.
	Prompts     []string `json:"prompts,omitempty"`
	PromptCount int      `json:"prompt_count,omitempty"`
	// Edited are the latest files edited, newest first, out of EditedCount.
	Edited      []string `json:"edited,omitempty"`
	EditedCount int      `json:"edited_count,omitempty"`
}

func (Hook) Type() string        { return TypeHook }
func (Event) Type() string       { return TypeEvent }
func (Output) Type() string      { return TypeOutput }
func (Replacement) Type() string { return TypeReplacement }
func (Reply) Type() string       { return TypeReply }
func (Recap) Type() string       { return TypeRecap }
