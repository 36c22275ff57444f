package indexing

import (
	"context"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/record"
	"neuralmind/schema/safefile"
	"neuralmind/schema/settings"
)

// contentTypeName is the state file that holds the last --content-type given to a build.
const contentTypeName = "content-type"

func keepContentType(s *command.Session, contentType string) error {
	if contentType == "" || s.Printing() {
		return nil
	}
	return safefile.Write(stateFile(s, contentTypeName), []byte(contentType))
}

// Mode is the mode of the project's queries, or empty to let its content decide.
func Mode(s *command.Session) string {
	switch contentType, _ := safefile.Read(stateFile(s, contentTypeName)); string(contentType) {
	case "book", "content":
		return record.ModeProse
	case "code":
		return record.ModeCode
	}
	if mode := s.Setting(settings.Mode).Text; mode != "auto" {
		return mode
	}
	return ""
}

// StartWithDocuments gives a project that has no index one that holds only what was ingested.
func StartWithDocuments(ctx context.Context, s *command.Session) (record.Written, error) {
	return command.RunFor[record.Written](ctx, s, refresh{}.from(pipeline.Graph.With("files", "--documents", s.Project.Root)))
}
