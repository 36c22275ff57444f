package checking

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

// turnover is what a batch of saved files did to the annotations.
type turnover struct {
	Added   []Citation `json:"added"`
	Removed []Citation `json:"removed"`
}

// watch lists the annotations once the watcher is ready, so that no edit falls between the two.
func (c *compliance) watch(ctx context.Context, s *command.Session, tell func(command.View) error) error {
	p := pipeline.Of(pipeline.Graph.With("watch", s.Project.Root), pipeline.Graph.With("annotations"))
	var known inventory
	var batch []Citation
	return command.Plainly(s.Each(ctx, p, func(line stream.Line) (err error) {
		switch line.Type {
		case record.TypeWatching:
			if known.project != "" {
				return nil
			}
			if _, known, err = c.survey(ctx, s); err != nil {
				return err
			}
			return tell(known)
		case record.TypeAnnotation:
			return stream.Apply(line, func(a record.Annotation) error { batch = append(batch, cite(a)); return nil })
		case record.TypeChanged:
			return stream.Apply(line, func(changed record.Changed) error {
				news := known.replace(changed.Paths, batch)
				if batch = nil; len(news.Added)+len(news.Removed) == 0 {
					return tell(nil)
				}
				return tell(news)
			})
		}
		return nil
	}))
}

// replace gives some files new annotations. One that only moved to another line is no news.
func (v *inventory) replace(files []string, now []Citation) turnover {
	news := turnover{Added: []Citation{}, Removed: []Citation{}}
	kept := slices.Clone(now)
	for _, c := range v.citations {
		if slices.Contains(files, c.File) {
			news.Removed = append(news.Removed, c)
		} else {
			kept = append(kept, c)
		}
	}
	for _, c := range now {
		at := slices.IndexFunc(news.Removed, func(old Citation) bool {
			return old.File == c.File && old.ControlID == c.ControlID && old.Label == c.Label
		})
		if at < 0 {
			news.Added = append(news.Added, c)
		} else {
			news.Removed = slices.Delete(news.Removed, at, at+1)
		}
	}
	v.citations = kept
	return news
}

func (v turnover) Text(w *strings.Builder) {
	list := func(sign string, citations []Citation) {
		for _, c := range citations {
			fmt.Fprintf(w, "%s %s %s  %s:%d  %s\n", sign, c.Framework, c.ControlID, c.File, c.Line, c.Label)
		}
	}
	list("-", v.Removed)
	list("+", v.Added)
}
