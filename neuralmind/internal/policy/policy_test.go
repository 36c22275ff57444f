package policy

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"neuralmind/schema/project"
)

func write(t *testing.T, path, text string) {
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)); err != nil {
		t.Fatal(err)
	}
}

func load(t *testing.T, projects, users string) Policy {
	root, config := t.TempDir(), t.TempDir()
	t.Setenv("XDG_CONFIG_HOME", config)
	write(t, filepath.Join(root, "neuralmind-backend.yaml"), projects)
	write(t, filepath.Join(config, "neuralmind", "config.toml"), users)
	return Load(project.Project{Root: root})
}

func reason(_ Caller, err error) string {
	if refusal, ok := errors.AsType[*Refusal](err); ok {
		return refusal.Reason
	}
	return ""
}

var build = Call{Door: MCP, Tool: "build", Writes: true}

func TestWhatABuildIsRefusedFor(t *testing.T) {
	const asReader = "security:\n  identity: os\n  default_role: reader\n"
	for text, want := range map[string]string{
		"":                                "",
		"db_path: /security/db # roles\n": "",
		"backend: [\n":                    "",
		"security: {}":                    "",
		"security: {roles: {builder: '*'}, require_encrypted_storage: off}": "",
		"security: {roles: {builder: [neuralmind_build]}}":                  "",
		"security: {identity: os, users: {" + account() + ": admin}}":       "",

		"security: {roles: {}}":                            ReasonRole,
		"security: {roles: {builder: }}":                   ReasonRole,
		"security: {roles: {builder: [neuralmind_query]}}": ReasonRole,
		"{\n\t\"security\": {\n\t\t\"roles\": {}\n\t}\n}":  ReasonRole,
		asReader: ReasonRole,
		"\ufeff" + strings.ReplaceAll(asReader, "\n", "\r\n"):                   ReasonRole,
		"\xff\xfe" + strings.Join(strings.Split(asReader, ""), "\x00") + "\x00": ReasonRole,

		"security: {identity: os}":               ReasonIdentity,
		"security: {rate_limit: {max_calls: 0}}": ReasonRate,

		"security:":                  ReasonConfig,
		"security: [":                ReasonConfig,
		"security: yes":              ReasonConfig,
		"Security: {}":               ReasonConfig,
		"securty:\n  roles: {}":      ReasonConfig,
		"security: {}\nsecurity: {}": ReasonConfig,
		"security: {}\n---\nsecurity: {roles: {}}":    ReasonConfig,
		"security: {role: {}}":                        ReasonConfig,
		"security: {roles: }":                         ReasonConfig,
		"security: {roles: [a]}":                      ReasonConfig,
		"security: {roles: {builder: all}}":           ReasonConfig,
		"security: {identity: }":                      ReasonConfig,
		"security: {users: [a]}":                      ReasonConfig,
		"security: {rate_limit: 5}":                   ReasonConfig,
		"security: {rate_limit: {max_call: 5}}":       ReasonConfig,
		"security: {rate_limit: {max_calls: 1.5}}":    ReasonConfig,
		"security: {rate_limit: {window_seconds: 0}}": ReasonConfig,
	} {
		if got := reason(load(t, text, "").Admit(build)); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestAProjectCannotLoosenTheUsersPolicy(t *testing.T) {
	p := load(t, "security: {identity: os, default_role: admin}", "[security]\nidentity = 'os'\ndefault_role = 'reader'\n")
	if got := reason(p.Admit(build)); got != ReasonRole {
		t.Errorf("with a role from an account: %q", got)
	}
	p = load(t, "security: {identity: os, default_role: admin}", "[security.roles]\nadmin = '*'\nbuilder = []\n")
	if got := reason(p.Admit(build)); got != ReasonRole {
		t.Errorf("with a declared role: %q", got)
	}
}

func TestAFolderObeysThePoliciesAboveIt(t *testing.T) {
	outer := load(t, "security: {roles: {}}", "").project
	folder := project.Project{Root: filepath.Join(outer.Root, "src", "deep")}
	if got := reason(Load(folder).Admit(build)); got != "" {
		t.Errorf("under a folder that is no project: %q", got)
	}
	for _, top := range []string{outer.Root, filepath.Dir(outer.Root)} {
		if got := reason(Load(project.Project{Root: folder.Root, Git: &project.Repository{Top: top}}).Admit(build)); got != ReasonRole {
			t.Errorf("in a repository at %s: %q", top, got)
		}
	}
	write(t, filepath.Join(outer.StateDir(), project.ManifestName), "{}")
	if got := reason(Load(folder).Admit(build)); got != ReasonRole {
		t.Errorf("in a built project without git: %q", got)
	}
}

func TestAnAccountIsNotTrustedFromAFileThatAnyoneCanChange(t *testing.T) {
	p := load(t, "security: {identity: os, default_role: admin}", "")
	if err := os.Chmod(p.sections[0].path, 0o666); err != nil || reason(p.Admit(build)) != ReasonIdentity {
		t.Errorf("admitted: %v", err)
	}
}

func TestABlankValueRequiresEncryption(t *testing.T) {
	if load(t, "security:\n  require_encrypted_storage:\n", "").Storage().RequiredBy == "" {
		t.Error("not required")
	}
}

func TestTheWindowSlidesForEachActor(t *testing.T) {
	p, start, l := load(t, "security: {rate_limit: {max_calls: 2, window_seconds: 10}}", ""), time.Now(), limiter{}
	for _, c := range []struct {
		second time.Duration
		actor  string
		ok     bool
	}{{0, "a", true}, {5, "a", true}, {9, "a", false}, {9, "b", true}, {10, "a", true}, {14, "a", false}, {15, "a", true}} {
		if err := l.admitAt(start.Add(c.second*time.Second), p, c.actor); (err == nil) != c.ok {
			t.Errorf("%+v: %v", c, err)
		}
	}
}
