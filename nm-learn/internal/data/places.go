// Package data lists, exports and deletes everything that is stored.
package data

import (
	"cmp"
	"path/filepath"

	"neuralmind/nm-learn/internal/bank"
	"neuralmind/nm-learn/internal/feed"
	"neuralmind/nm-learn/internal/governance"
	"neuralmind/nm-learn/internal/ledger"
	"neuralmind/schema/audit"
	"neuralmind/schema/cli"
	"neuralmind/schema/project"
	"neuralmind/schema/registry"
	"neuralmind/schema/settings"
	"neuralmind/schema/trust"
)

// keeping says what losing a place would mean, and so who may delete it.
type keeping int

const (
	// derived is rebuilt when it is next needed.
	derived keeping = iota
	// learned cannot be rebuilt. It is exported.
	learned
	// passing is of no use later, or must not be copied.
	passing
	// theirs is the user's own file, which is never deleted for them.
	theirs
)

// place is one kind of stored thing: the entries of a folder whose names match a pattern.
type place struct {
	name, folder string
	// patterns are globs, between spaces.
	patterns string
	keeping  keeping
	holds    string
	// shared is set for what all projects use.
	shared bool
	// export overrides the command that copies it out.
	export string
}

const (
	memoryPlace = "memory"
	ignoreFile  = ".gitignore"
	outside     = "outside the project"
)

// places is what "data-locations" lists. Whatever stores a new file or folder names it here.
func places(p project.Project) []place {
	state, beside, daemon := p.StateDir(), p.SharedDir(), cmp.Or(settings.Own(settings.DaemonHome).Text, project.UserDataDir())
	all := []place{
		{name: "index", folder: state, keeping: derived, holds: "the code graph and the text of indexed files",
			patterns: "manifest.json index link communities.pack index_ir.json build_status.json graph-source content-type marks swept.json drift_seen.json inherited told-* vectors.pid vectors.error watch.stop *.lock lock tmp-* " + ignoreFile},
		{name: "history", folder: state, patterns: "history", keeping: derived, holds: "what git's commits say about files"},
		{name: "page", folder: state, patterns: "SYNAPSE_MEMORY.md", keeping: derived, holds: "a summary of the memory, for agents"},
		{name: "vectors", folder: beside, patterns: "cache cache-*", keeping: derived, holds: "vectors of the code, and the text of ingested PDFs"},
		{name: memoryPlace, folder: beside, keeping: learned, holds: "lessons, decisions, facts, prompts, events, links between files, and the usage ledger",
			patterns: "memory.sqlite memory.sqlite-* adopted decisions-scanned noted-files *.lock tmp-*"},
		{name: "id", folder: beside, patterns: "id root", keeping: derived, holds: "a random value that tells our state from a clone's, and without git the project's path"},
		{name: "queue", folder: beside, patterns: "memory-queue last-failure", keeping: learned, holds: "events that wait to enter the memory"},
		{name: "activity", folder: beside, patterns: feed.Name + " " + feed.Name + ".1", keeping: learned, holds: "the latest reads, edits, questions and learning"},
		{name: "audit", folder: beside, patterns: audit.Folder, keeping: learned, holds: "who built, asked, exported or was refused, with their questions"},
		{name: "transcripts", folder: beside, patterns: "transcripts", keeping: learned, holds: "what was said in agents' sessions"},
		{name: "documents", folder: beside, patterns: "documents.json documents-*.json", keeping: learned, holds: "the list of what was ingested"},
		{name: "candidates", folder: beside, patterns: bank.CandidatesFile, keeping: learned, holds: "reported questions that wait to enter a bank"},
		{name: "sources", folder: beside, patterns: "sources.json sources-*.json", keeping: learned, holds: "the list of data sources, and how each is read"},
		{name: "tables", folder: beside, patterns: "tables tables-*", keeping: derived, holds: "copies of the data sources, unmasked, with recent answers, masked"},
		{name: "menus", folder: p.Root, patterns: trust.MenuFolder, keeping: theirs, holds: "what may be asked of each data source"},
		{name: "redirects", folder: beside, patterns: "redirects.toml", keeping: learned, holds: "your rules for this repository's shell commands"},
		{name: "outputs", folder: state, patterns: "last_output.json bash_outputs", keeping: learned, holds: "the output of agents' commands"},
		{name: "evaluations", folder: state, patterns: "eval_history.jsonl eval_results.json", keeping: learned, holds: `the results of "eval"`},
		{name: "logs", folder: state, patterns: "*.log *.log.*", keeping: learned, holds: "problems in hooks and background builds"},
		{name: "warnings", folder: state, patterns: "warned", keeping: passing, holds: "which conversations were told that their context runs low"},
		{name: "team-file", folder: p.Root, patterns: project.TeamFile, keeping: theirs, holds: "links that the team shares; once committed, also in git's history"},
		{name: "banks", folder: p.Root, patterns: bank.GoldenFile + " " + bank.TrapsFile, keeping: theirs, holds: "questions whose answers, or refusals, are known"},
		{name: "project-settings", folder: p.Root, patterns: ".neuralmind.yaml .neuralmind.yml .neuralmind.eval.yaml .neuralmindignore .neuralmind-redirects.toml", keeping: theirs, holds: "the project's settings and questions"},

		{name: "model", shared: true, folder: project.UserCacheDir(), patterns: "models compiled", keeping: derived, holds: "the embedding model"},
		{name: "shared-index", shared: true, folder: project.UserCacheDir(), patterns: "shared-index", keeping: derived, holds: "the pages of a team's shared index that were read lately"},
		{name: "pdf-reader", shared: true, folder: project.UserCacheDir(), patterns: "pdf-reader", keeping: derived, holds: "the PDF reader, compiled for this machine"},
		{name: "trust", shared: true, folder: project.UserDataDir(), patterns: "trusted.json trusted.json.* tmp-*", keeping: learned, holds: "which repositories' rules you trust"},
		{name: "governed", shared: true, folder: project.UserDataDir(), patterns: filepath.Base(project.GovernedList()), keeping: passing, holds: "the paths of the projects that have a security policy"},
		{name: "used-projects", shared: true, folder: project.UserDataDir(), patterns: ledger.ListName, keeping: learned, holds: `the paths of the projects that "savings --global" adds up`},
		{name: "project-list", shared: true, folder: project.UserDataDir(), patterns: registry.FileName + " " + registry.FileName + ".lock", keeping: learned, holds: `the names and paths of "project list"`},
		{name: "set-up", shared: true, folder: project.UserDataDir(), patterns: registry.SetUpName, keeping: passing, holds: `the paths of the projects that "uninstall" visits`},
		{name: "daemon", shared: true, folder: daemon, patterns: "daemon.json daemon.lock daemon.log", keeping: passing, holds: "the daemon's address, token and log"},
		{name: "server-token", shared: true, folder: project.UserDataDir(), patterns: "server-token.json server-token.lock", keeping: passing, holds: `the token of "serve"`},
		{name: "backups", shared: true, folder: project.UserStateDir(), patterns: "backups", keeping: passing, holds: "copies of agents' settings from before they were changed",
			export: "cp -R " + cli.Quote(filepath.Join(project.UserStateDir(), "backups")) + " ."},
		{name: "folders", shared: true, folder: project.UserDataDir(), patterns: "projects", keeping: passing, holds: "the memory of every project that is not in git",
			export: "neuralmind data export -o FILE, in each project"},
		{name: "user-settings", shared: true, folder: project.UserConfigDir(), patterns: "config.toml", keeping: theirs, holds: "your settings", export: "neuralmind config show --json"},
		{name: "user-redirects", shared: true, folder: project.UserConfigDir(), patterns: "redirects.toml redirects.toml.lock", keeping: theirs, holds: "your rules for shell commands everywhere"},
		{name: "team-rules", shared: true, folder: filepath.Dir(governance.Location()), patterns: filepath.Base(governance.Location()), keeping: theirs, holds: "your rules for publishing"},
	}
	if dir, found := p.BeforeGit(); found {
		all = append(all, place{name: "before-git", folder: filepath.Dir(dir), patterns: filepath.Base(dir), keeping: passing, holds: "the memory as it was before this folder was in git"})
	}
	return all
}
