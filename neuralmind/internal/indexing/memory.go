package indexing

import (
	"context"
	"fmt"
	"time"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/settings"
)

// NotLearning names the setting that keeps work from being learned from, if one does.
func NotLearning(p project.Project) string {
	if value, stops := settings.StopsLearning(p); stops {
		return value.String()
	}
	return ""
}

func (r *Reader) readOnly(p project.Project) bool {
	return r.NoLearn || settings.Get(p, settings.NoLearn).On()
}

// Boost is the stage that adds what is remembered to the hits of a search.
func (r *Reader) Boost() pipeline.Stage {
	return pipeline.Learn.With("boost").If(r.readOnly(project.Project{}), "--no-learn")
}

// Asked is the last stage, which remembers the question and counts the use, unless nothing may be learned.
// This stage and that of [Reader.Boost] read the project's own settings themselves.
func (r *Reader) Asked(origin string, flags ...string) []pipeline.Stage {
	if r.NoLearn || NotLearning(project.Project{}) != "" {
		return nil
	}
	return []pipeline.Stage{pipeline.Learn.With(askedVerb, "--origin="+origin).And(flags...)}
}

// timed tells the stages from [Reader.Asked] that the work begins now. A printed line is run later, and times itself.
func timed(s *command.Session, asked []pipeline.Stage) []pipeline.Stage {
	if len(asked) == 0 || s.Printing() {
		return asked
	}
	return []pipeline.Stage{asked[0].And(fmt.Sprint("--since=", time.Now().UnixMicro()))}
}

// countBuild makes the ledger's entry for a build. A failure is not the build's.
func countBuild(ctx context.Context, s *command.Session, asked []pipeline.Stage) {
	if len(asked) > 0 {
		_, _ = s.Run(ctx, pipeline.Pipeline{Input: s.Request(), Stages: asked})
	}
}

// noteQuestion gives the audit log only a question that the memory may keep too, and
// only under a policy, since "recap --clear" cannot take it back from there.
func noteQuestion(s *command.Session, answer command.Records) {
	if query, _ := command.Last[record.Query](answer); s.Governed() && NotLearning(s.Project) == "" {
		s.NoteQuestion(query.Text)
	}
}

const askedVerb = "asked"

func isAsked(stage pipeline.Stage) bool {
	return stage.Tool == pipeline.Learn && stage.Args[0] == askedVerb
}
