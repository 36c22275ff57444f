package checkup

import (
	"context"
	"fmt"
	"time"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/indexing"
	"neuralmind/schema/record"
	"neuralmind/schema/settings"
)

// checkShared reads the snapshot that a new clone would, if the user has a shared index.
// Found says that the project's own reads go to it.
func checkShared(ctx context.Context, s *command.Session) (checks []check, found bool) {
	const name, publish = "Shared index", `run "neuralmind snapshot publish", or have CI do it`
	if !settings.Own(settings.SharedURL).Given() {
		return nil, false
	}
	stats, err := indexing.SharedStats(ctx, s)
	needed := indexing.MayShare(s.Project)
	switch {
	case indexing.Unpublished(err):
		return []check{{name, warn, "it answers, but has no snapshot of this project", publish}}, false
	case err != nil && needed:
		return []check{{name, fail, err.Error(), "correct shared.url, or " + runBuild}}, false
	case err != nil:
		return []check{{name, warn, err.Error(), "correct shared.url; the project's own index works without it"}}, false
	}
	if behind, is := s.Reported(record.CodeBehind); is && needed {
		return []check{{name, warn, behind.Reason, behind.Remedy}}, true
	}
	return []check{{Name: name, Status: ok, Detail: fmt.Sprintf("%s and %s, published %s", command.Plural(stats.Files, "file"),
		command.Plural(stats.Vectors.Embedded, "vector"), stats.BuiltAt.Local().Format(time.DateTime))}}, needed
}
