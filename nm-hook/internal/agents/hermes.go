package agents

import (
	"cmp"
	_ "embed"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"neuralmind/nm-hook/internal/settingsfile"
	"neuralmind/schema/cli"
)

var (
	//go:embed hermes/plugin.py
	hermesCode string
	//go:embed hermes/plugin.yaml
	hermesManifest string
)

const (
	pluginName    = "neuralmind"
	restartHermes = "Start a new Hermes session, and restart the gateway if it is running."
	enableHermes  = `run "hermes plugins enable neuralmind"`
)

// HermesOptions are the choices about Hermes's plugin.
type HermesOptions struct {
	// Home is the Hermes home to use in place of the one that "hermes" would.
	Home string
	// Pin makes the plugin serve this project wherever Hermes works, and Unpin undoes an earlier Pin.
	Pin, Unpin bool
	NoEnable   bool
}

// pluginConfig is the plugin's config.json.
type pluginConfig struct {
	Command string `json:"command"`
	Project string `json:"project,omitempty"`
}

func hermesFolders(s Site) []string { return []string{hermesHome(s)} }

// hermesHome follows Hermes: a home that is not itself a profile's gives way to its active profile.
func hermesHome(s Site) string {
	if s.Hermes.Home != "" {
		return s.Hermes.Home
	}
	root := moved("HERMES_HOME", s.Home, ".hermes")
	if local := localAppData(); local != "" {
		root = moved("HERMES_HOME", local, "hermes")
	}
	active, _ := os.ReadFile(filepath.Join(root, "active_profile"))
	profile := cmp.Or(strings.TrimSpace(string(active)), "default")
	if profile == "default" || filepath.Base(filepath.Dir(root)) == "profiles" {
		return root
	}
	return filepath.Join(root, "profiles", profile)
}

// HermesPluginDir is the folder that the plugin is installed in.
func HermesPluginDir(s Site) string { return filepath.Join(hermesHome(s), "plugins", pluginName) }

func hermesConfig(s Site) settingsfile.File {
	return settingsfile.File{Path: filepath.Join(hermesHome(s), "config.yaml"), Format: settingsfile.YAML}
}

// CheckHermes fails if the plugin has nowhere to go.
func CheckHermes(s Site) error {
	if !exists(hermesHome(s)) {
		return fmt.Errorf("there is no Hermes home at %s; run Hermes once, or name its home with --hermes-home", hermesHome(s))
	}
	if _, err := os.Readlink(HermesPluginDir(s)); err == nil {
		return fmt.Errorf("%s is a symbolic link; remove it, then install again", HermesPluginDir(s))
	}
	return nil
}

func hermesTargets(s Site, part Part) []Target {
	if part == MCP {
		return one(hermesConfig(s), serverEntry{table: "mcp_servers", command: s.Programs.absolute(mcpServer)}, restartHermes)
	}
	config, _ := json.MarshalIndent(pluginConfig{s.Programs.absolute(driver), HermesProject(s)}, "", "  ") // strings always encode
	file := func(name, content string) Target {
		return Target{File: settingsfile.File{Path: filepath.Join(HermesPluginDir(s), name), Content: content}, Next: []string{restartHermes}}
	}
	return []Target{
		file("__init__.py", hermesCode),
		file("plugin.yaml", strings.Replace(hermesManifest, "VERSION", cli.Version, 1)),
		file("config.json", string(config)+"\n"),
		hermesListing(s),
	}
}

// HermesProject returns the project that the plugin is pinned to once it is installed, if any.
func HermesProject(s Site) string {
	switch {
	case s.Hermes.Pin:
		return s.Root
	case s.Hermes.Unpin:
		return ""
	}
	var earlier pluginConfig
	data, _ := os.ReadFile(filepath.Join(HermesPluginDir(s), "config.json"))
	_ = json.Unmarshal(data, &earlier) // without a readable one, nothing was pinned
	return earlier.Project
}

var (
	enabledPath  = settingsfile.Path{"plugins", "enabled"}
	disabledPath = settingsfile.Path{"plugins", "disabled"}
)

// hermesListing decides whether to enable the plugin. A first install does, whatever an earlier one left behind.
func hermesListing(s Site) Target {
	home, target := hermesHome(s), Target{File: hermesConfig(s), Next: []string{restartHermes}}
	config := target.Document()
	listed := func(list settingsfile.Path) bool { return slices.Contains(config.List(list), any(pluginName)) }
	switch {
	case listed(enabledPath) && !listed(disabledPath):
	case s.Hermes.NoEnable:
		target.Waiting = "The plugin is not enabled; to enable it, " + enableHermes + "."
	case !slices.ContainsFunc([]string{"config.yaml", ".env", "state.db"}, func(name string) bool { return exists(filepath.Join(home, name)) }):
		target.Waiting = "Hermes has no settings yet, so the plugin is not enabled; set Hermes up, then " + enableHermes + "."
	case listed(disabledPath) && exists(HermesPluginDir(s)):
		target.Waiting = "The plugin stays disabled, as you left it; to turn it back on, " + enableHermes + "."
	}
	target.Entries = []settingsfile.Entries{listing{enable: target.Waiting == ""}}
	return target
}

// listing is the plugin's name on Hermes's lists.
type listing struct{ enable bool }

func (l listing) Install(d *settingsfile.Document) {
	if !l.enable {
		return
	}
	if !slices.Contains(d.List(enabledPath), any(pluginName)) {
		d.Add(enabledPath, pluginName)
	}
	unlist(d, disabledPath)
}

func (listing) Uninstall(d *settingsfile.Document) {
	unlist(d, enabledPath)
	unlist(d, disabledPath)
}

func unlist(d *settingsfile.Document, list settingsfile.Path) {
	for i, name := range slices.Backward(d.List(list)) {
		if name == any(pluginName) {
			d.Remove(list.To(i))
		}
	}
}
