// Command neuralmind is local code search and memory for coding agents.
// It composes the nm-* tools; it imports none of them.
package main

import (
	"os"
	"slices"

	"neuralmind/neuralmind/internal/analysis"
	"neuralmind/neuralmind/internal/asking"
	"neuralmind/neuralmind/internal/auditing"
	"neuralmind/neuralmind/internal/checking"
	"neuralmind/neuralmind/internal/checkup"
	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/completion"
	"neuralmind/neuralmind/internal/configuring"
	"neuralmind/neuralmind/internal/daemon"
	"neuralmind/neuralmind/internal/deciding"
	"neuralmind/neuralmind/internal/exporting"
	"neuralmind/neuralmind/internal/facts"
	"neuralmind/neuralmind/internal/finding"
	"neuralmind/neuralmind/internal/hooks"
	"neuralmind/neuralmind/internal/indexing"
	"neuralmind/neuralmind/internal/ingesting"
	"neuralmind/neuralmind/internal/judging"
	"neuralmind/neuralmind/internal/launch"
	"neuralmind/neuralmind/internal/learned"
	"neuralmind/neuralmind/internal/licensing"
	"neuralmind/neuralmind/internal/mapping"
	"neuralmind/neuralmind/internal/measuring"
	"neuralmind/neuralmind/internal/noting"
	"neuralmind/neuralmind/internal/projects"
	"neuralmind/neuralmind/internal/reference"
	"neuralmind/neuralmind/internal/reviewing"
	"neuralmind/neuralmind/internal/rules"
	"neuralmind/neuralmind/internal/setup"
	"neuralmind/neuralmind/internal/sharing"
	"neuralmind/neuralmind/internal/snapshots"
	"neuralmind/neuralmind/internal/sourcing"
	"neuralmind/neuralmind/internal/storage"
	"neuralmind/neuralmind/internal/tending"
	"neuralmind/neuralmind/internal/transcripts"
	"neuralmind/neuralmind/internal/usage"
	"neuralmind/neuralmind/internal/watching"
	"neuralmind/neuralmind/internal/wiring"
	"neuralmind/schema/cli"
)

func main() {
	if len(os.Args) > 1 && os.Args[1] == hooks.Hook.Name {
		hooks.Enter(os.Args[1:], cli.IO{In: os.Stdin, Out: os.Stdout, Err: os.Stderr})
		return
	}
	tool := &cli.Tool{
		Name:    "neuralmind",
		Summary: "Find the few lines of a repository that answer a question.",
		Example: `neuralmind query "where are retries limited?"`,
		LeftOut: reference.WhyLeftOut,
	}
	tool.Verbs = slices.Concat(
		group("Find code", finding.Query, finding.Search, finding.Skeleton, finding.Wakeup),
		group("Get exact answers", asking.Ask, sourcing.Source, asking.Probes),
		group("Follow the graph", mapping.Map, mapping.Show, launch.Serve, wiring.Impact, reviewing.Review, wiring.Structural, analysis.Gaps, exporting.Verb),
		group("Write things down", slices.Concat(noting.Verbs, []cli.Verb{deciding.Decisions, deciding.Why, facts.Facts})...),
		group("Look back at sessions", hooks.Recap, hooks.Last, transcripts.Verb, hooks.Hook, hooks.KeepLater),
		group("Learn from work", tending.Next, judging.Feedback, sharing.Memory(learned.Inspect), sharing.Team,
			tending.Synapse, tending.CognitionLoop, learned.SelfImprove),
		group("Hold agents to your rules", rules.Markers, rules.Rule, rules.Trust),
		group("Check a change", checking.Secrets, checking.Drift, checking.Compliance, checking.CICheck),
		group("Keep the index", indexing.Build, projects.BuildAll, projects.Verb, ingesting.Ingest, ingesting.Learn, ingesting.Content, indexing.Stats, analysis.Validate, watching.Watch, snapshots.Verb, indexing.Background),
		group("Check", checkup.Status, checkup.Health, checkup.Doctor, auditing.Verb, storage.Locations, storage.Data),
		group("Measure", usage.Savings, usage.Cost, usage.Metrics, usage.Activity, measuring.Eval, measuring.Probe, measuring.Benchmark, measuring.OptimizeDocs),
		group("Set up", setup.Init, configuring.Config, setup.InstallHooks, setup.InstallMCP, setup.InstallSkills, setup.InstallHermesPlugin,
			setup.Onboarding, setup.Uninstall, watching.InitHook, daemon.Verb, launch.MCP, licensing.License, completion.Verb(tool)),
	)
	tool.Verbs = command.Introduce("", tool.Verbs)
	tool.Main()
}

func group(heading string, verbs ...cli.Verb) []cli.Verb {
	for i := range verbs {
		verbs[i].Group = heading
	}
	return verbs
}
