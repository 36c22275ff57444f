// Package policy enforces the "security" settings. Every door asks it the same question.
package policy

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"sync"

	"neuralmind/schema/cli"
	"neuralmind/schema/project"
	"neuralmind/schema/settings"
)

// ToolPrefix starts the name of every tool in a policy.
const ToolPrefix = "neuralmind_"

// Door is the way that a call came in.
type Door int

// The doors. The command line includes hooks.
const (
	CommandLine Door = iota
	MCP
	MCPOverHTTP
	HTTP
)

// Call is a request, and whom it claims to be from.
type Call struct {
	Door Door
	// Tool is without the prefix. On the command line it is empty unless roles apply.
	Tool   string
	Writes bool
	// Routine is set for a monitor's polling, which is logged only when it is refused.
	Routine bool
	Caller
	Client Client
}

// Caller is who calls, and in which role.
type Caller struct {
	Actor string `json:"actor"`
	Role  string `json:"role"`
}

// Client is what the calling program says of itself. It decides nothing.
type Client struct {
	Name    string `json:"name"`
	Version string `json:"version"`
}

// NewClient keeps the start of a long name or version.
func NewClient(name, version string) Client {
	return Client{fmt.Sprintf("%.128s", name), fmt.Sprintf("%.64s", version)}
}

// The reasons for a refusal.
const (
	ReasonConfig   = "config"
	ReasonStorage  = "storage"
	ReasonIdentity = "identity"
	ReasonRole     = "rbac"
	ReasonRate     = "rate_limit"
)

// Refusal is why a call may not run.
type Refusal struct{ Reason, Message string }

func (r *Refusal) Error() string { return r.Message }

func refuse(reason, format string, args ...any) error {
	return &Refusal{reason, "refused: " + fmt.Sprintf(format, args...)}
}

// Policy is every section that applies to a project. Each must allow a call, so none can loosen another.
type Policy struct {
	project  project.Project
	sections []*rules
}

// Load reads the policy as it is now: the user's, the project's, and those of projects around and inside it.
func Load(p project.Project) Policy {
	policy := Policy{project: p}
	for _, section := range append(settings.SecuritySections(p), innerSections(p)...) {
		policy.sections = append(policy.sections, parse(section))
	}
	if policy.Exists() {
		Remember(p)
	}
	return policy
}

// Exists reports whether any file has a section.
func (p Policy) Exists() bool { return len(p.sections) > 0 }

// Admit returns who is taken to be calling, and a [Refusal] if they may not.
func (p Policy) Admit(call Call) (Caller, error) {
	var who Caller
	if call.Door != CommandLine {
		who = Caller{cmp.Or(call.Actor, "anonymous"), cmp.Or(call.Role, "builder")}
	}
	if err := p.checkSettings(); err != nil {
		return who, err
	}
	if err := p.checkStorage(); err != nil || call.Tool == "" {
		return who, err
	}
	who, err := p.checkRoles(call, who)
	if err != nil || call.Door == CommandLine {
		return who, err
	}
	return who, recent.admit(p, who.Actor)
}

func (p Policy) checkSettings() error {
	for _, r := range p.sections {
		if r.problem != nil {
			cause := cli.OneLine(r.problem.Error())
			return refuse(ReasonConfig, "the security settings in %s are not understood (%s); correct the file", r.path, cause)
		}
	}
	return nil
}

// checkRoles has each section find the role by itself, lest a project give one that the user's policy honours.
func (p Policy) checkRoles(call Call, declared Caller) (Caller, error) {
	known := declared
	for _, r := range p.sections {
		who := declared
		if r.byAccount {
			var err error
			if who, err = r.identify(call.Door); err != nil {
				return who, err
			}
			known = who
		}
		if who.Role != "" && !r.allows(who.Role, call) {
			return who, refuse(ReasonRole, "%s does not let the role %q use %s", r.path, who.Role, ToolPrefix+call.Tool)
		}
	}
	return known, nil
}

// account asks the system, because Go's own look-up may fall back on $USER and knows no directory service.
var account = sync.OnceValue(func() string {
	for _, program := range []string{"/usr/bin/id", "/bin/id", "/run/current-system/sw/bin/id"} {
		if name, err := exec.Command(program, "-un").Output(); err == nil {
			return strings.TrimSpace(string(name))
		}
	}
	return ""
})

func (r *rules) identify(door Door) (Caller, error) {
	if door == HTTP || door == MCPOverHTTP {
		return Caller{}, refuse(ReasonIdentity, `%s has "identity: os", and over HTTP the caller's account is not known; use MCP over standard input`, r.path)
	}
	if info, err := os.Stat(r.path); err != nil || info.Mode()&0o002 != 0 && runtime.GOOS != "windows" {
		return Caller{}, refuse(ReasonIdentity, `anyone can change %s, and so their own role; run "chmod o-w" on it`, r.path)
	}
	name := account()
	if name == "" {
		return Caller{}, refuse(ReasonIdentity, `%s has "identity: os", and the system has no name for this account; use one that has`, r.path)
	}
	role := cmp.Or(r.users[name], r.defaultRole)
	if role == "" {
		return Caller{}, refuse(ReasonIdentity, "%s gives the account %q no role; add it to security.users, or set security.default_role", r.path, name)
	}
	return Caller{name, role}, nil
}

// readersWrites are the tools that write, and that the Python NeuralMind gives to readers.
var readersWrites = []string{"feedback", "synapse_decay", "export_synapse_memory"}

func (r *rules) allows(role string, call Call) bool {
	if r.roles != nil {
		return slices.Contains(r.roles[role], everyTool) || slices.Contains(r.roles[role], ToolPrefix+call.Tool)
	}
	return role == "admin" || role == "builder" || role == "reader" && (!call.Writes || slices.Contains(readersWrites, call.Tool))
}

// Describe says what is in force, or why every call of this account is refused.
func (p Policy) Describe() (string, error) {
	if err := p.checkSettings(); err != nil {
		return "", err
	}
	var told []string
	for _, r := range p.sections {
		identity := "callers declare their own roles"
		if r.byAccount {
			who, err := r.identify(MCP)
			if err != nil {
				return "", err
			}
			identity = fmt.Sprintf("the account %s has the role %s", who.Actor, who.Role)
		}
		told = append(told, fmt.Sprintf("%s: %s, %d calls in %d s", r.path, identity, r.calls, r.seconds))
	}
	return cmp.Or(strings.Join(told, "; "), "none, so every caller has every tool"), nil
}

// Exposed returns the files of the policy that other accounts can change.
func (p Policy) Exposed() (paths []string) {
	for _, r := range p.sections {
		if info, err := os.Stat(r.path); err == nil && info.Mode()&0o022 != 0 {
			paths = append(paths, r.path)
		}
	}
	return paths
}
