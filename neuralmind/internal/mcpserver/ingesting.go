package mcpserver

import (
	"cmp"
	"path/filepath"

	"neuralmind/neuralmind/internal/ingesting"
)

type ingestDocument struct {
	FilePath    string `json:"file_path" jsonschema:"A file or folder inside the project"`
	ContentType string `json:"content_type,omitempty" jsonschema:"auto, pdf, markdown or text"`
	common
}

func (a *ingestDocument) answer(c *call) (any, error) {
	if err := required("file_path", a.FilePath); err != nil {
		return nil, err
	}
	location := a.FilePath
	if !filepath.IsAbs(location) {
		location = filepath.Join(c.project.Root, location)
	}
	var done struct {
		Nodes          int      `json:"total_nodes"`
		AlreadyIndexed []string `json:"already_indexed"`
	}
	err := c.run(&done, ingesting.Ingest, []string{"--inside", "--project-path=" + c.project.Root, "--type=" + cmp.Or(a.ContentType, "auto")}, location)
	return struct {
		Success        bool     `json:"success"`
		Nodes          int      `json:"node_count"`
		FilePath       string   `json:"file_path"`
		AlreadyIndexed []string `json:"already_indexed"`
	}{true, done.Nodes, location, done.AlreadyIndexed}, err
}
