package data

import (
	"context"
	"os"
	"slices"

	"neuralmind/nm-learn/internal/ledger"
	"neuralmind/schema/cli"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/registry"
	"neuralmind/schema/stream"
)

type sites struct{ located }

func (c *sites) Run(_ context.Context, std cli.IO) error {
	here, err := project.Find(c.Project)
	if err != nil {
		return err
	}
	out := stream.Begin(std.Out, here)
	roots := append(registry.ProjectSite.Noted(), here.Root)
	listed, err := registry.Load()
	if err != nil {
		out.Emit(record.Diagnostic{Code: "project_list", Reason: err.Error()})
	}
	for _, entry := range listed {
		roots = append(roots, entry.Path)
	}
	used, _ := ledger.Listed(here)
	for _, p := range used {
		roots = append(roots, p.Root)
	}
	slices.Sort(roots)
	emit := func(kind registry.Site, folders []string) {
		for _, folder := range folders {
			info, err := os.Stat(folder)
			out.Emit(record.Location{Name: string(kind), Kind: outside, Path: folder, Present: err == nil && info.IsDir()})
		}
	}
	emit(registry.ProjectSite, slices.Compact(roots))
	emit(registry.HermesSite, registry.HermesSite.Noted())
	return out.Close()
}

type folders struct{ located }

func (c *folders) Run(_ context.Context, std cli.IO) error {
	return c.produce(std, func(p project.Project, all []found) ([]record.Location, error) { return byFolder(p, all), nil })
}

// byFolder adds up the places in each folder that is ours alone, which can go without our programs' help.
// A place elsewhere stands by itself.
func byFolder(p project.Project, all []found) (locations []record.Location) {
	ours := []string{p.StateDir(), p.SharedDir(), project.UserDataDir(), project.UserCacheDir(), project.UserStateDir(), project.UserConfigDir()}
	for _, f := range all {
		one := f.record()
		inUserData := p.Git == nil && f.folder == p.SharedDir() // and counted there
		if !one.Present || inUserData {
			continue
		}
		if !slices.Contains(ours, f.folder) {
			one.Holds, one.Remove = f.name, "rm -r "+f.quotedPaths()
			locations = append(locations, one)
			continue
		}
		i := slices.IndexFunc(locations, func(l record.Location) bool { return l.Name == "folder" && l.Path == f.folder })
		if i < 0 {
			i = len(locations)
			locations = append(locations, record.Location{Name: "folder", Kind: one.Kind, Path: f.folder, Present: true, Rebuildable: true, Remove: "rm -r " + cli.Quote(f.folder)})
		} else {
			locations[i].Holds += ", "
		}
		sum := &locations[i]
		sum.Holds, sum.Bytes, sum.Rebuildable = sum.Holds+f.name, sum.Bytes+one.Bytes, sum.Rebuildable && one.Rebuildable
	}
	return locations
}
