package record

// The types of the records about the user's rules.
const (
	TypeMarker   = "marker"
	TypeRedirect = "redirect"
	TypeProposal = "proposal"
	TypeRuling   = "ruling"
	TypeTrust    = "trust"
)

// Marker is a section of a Markdown file, between a pair of marker comments.
type Marker struct {
	Path string `json:"path,omitempty"`
	// Lines include the markers. A marker without its partner has only its own line.
	Lines Span `json:"lines,omitzero"`
	// Family is what comes before the colon, such as NEURALMIND or SIMBA. A bare marker has none.
	Family string `json:"family,omitempty"`
	Name   string `json:"name"`
	// Bytes is the size of what is between the markers, and Text is that itself, where it was asked for.
	Bytes int    `json:"bytes"`
	Text  string `json:"text,omitempty"`
	// Injected is set for core rules that come with every prompt.
	Injected bool `json:"injected,omitempty"`
	// Findings are what an audit has to say.
	Findings []Flaw `json:"findings,omitempty"`
}

// Flaw is something that is wrong with a section, or worth knowing of it.
type Flaw struct {
	Kind   string `json:"kind" jsonschema:"enum=unclosed,enum=unopened,enum=nested,enum=empty,enum=duplicate,enum=oversized,enum=foreign,enum=outdated,enum=misplaced"`
	Detail string `json:"detail"`
}

// FindingForeign marks another tool's section, which is no fault.
const FindingForeign = "foreign"

// What a redirect does to a command.
const (
	ModeDeny    = "deny"
	ModeRewrite = "rewrite"
)

// Redirect is a rule that steers a shell command. It has a program or a pattern.
type Redirect struct {
	// Program is the first word or words of a command.
	Program string `json:"program,omitempty"`
	// Pattern is a regular expression.
	Pattern string `json:"pattern,omitempty"`
	// Replacement takes the place of either. After a pattern, \1 stands for a group.
	Replacement string `json:"replacement"`
	Reason      string `json:"reason,omitempty"`
	Mode        string `json:"mode,omitempty" jsonschema:"enum=deny,enum=rewrite"`
	// Source is "project" or "global" for the user's own rules, or else the repository's file.
	Source string `json:"source"`
	// Active is false while the file is not trusted, or redirects are off.
	Active bool `json:"active"`
}

// Proposal is a shell command that an agent is about to run.
type Proposal struct {
	Command string `json:"command"`
}

// Ruling is what the redirects make of a proposal. A command that may run as it is gets none.
type Ruling struct {
	Mode string `json:"mode" jsonschema:"enum=deny,enum=rewrite"`
	// Command is the corrected command. It is empty when none could be made safely.
	Command string `json:"command,omitempty"`
	// Rules are those that applied.
	Rules []Redirect `json:"rules"`
}

// TrustState says whether a repository's file may take effect.
type TrustState string

// The states of trust.
const (
	Trusted   TrustState = "trusted"
	Untrusted TrustState = "untrusted"
	// TrustLapsed means that the file changed after it was trusted.
	TrustLapsed TrustState = "changed"
	// TrustUnused means that a file that was trusted is gone.
	TrustUnused TrustState = "missing"
)

// Trust is a repository's file that does nothing until the user trusts it.
type Trust struct {
	// Root is the project's absolute path.
	Root   string     `json:"root"`
	Path   string     `json:"path"`
	State  TrustState `json:"state" jsonschema:"enum=trusted,enum=untrusted,enum=changed,enum=missing"`
	SHA256 string     `json:"sha256,omitempty"`
	// Text is the content that has that hash.
	Text string `json:"text,omitempty"`
}

func (Marker) Type() string   { return TypeMarker }
func (Redirect) Type() string { return TypeRedirect }
func (Proposal) Type() string { return TypeProposal }
func (Ruling) Type() string   { return TypeRuling }
func (Trust) Type() string    { return TypeTrust }
