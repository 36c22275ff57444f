package projects

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/indexing"
	"neuralmind/neuralmind/internal/narrowing"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
	"neuralmind/schema/registry"
)

// maxAtOnce bounds the projects that are searched side by side, each by several processes.
const maxAtOnce = 8

// Question is one question for several projects.
type Question struct {
	Text   string
	Reader indexing.Reader
	// Search returns a project's query, and the stages that turn it, once embedded, into ranked hits with text.
	Search func(*command.Session) (record.Query, []pipeline.Stage, error)
	// Merge is "nm-select merge" and the stages after it.
	Merge []pipeline.Stage
}

// Answer is the merged records, and the projects that they are from.
type Answer struct {
	Records  command.Records
	Answered []string
}

// member is one project's part in an answer.
type member struct {
	registry.Entry
	session *command.Session
	query   record.Query
	stages  []pipeline.Stage
	records command.Records
	err     error
	// filtered is set if the error is only that the filter has no file here.
	filtered bool
}

// Ask searches the chosen projects side by side, and merges their hits. It fails only if none answers.
func (c Choice) Ask(ctx context.Context, s *command.Session, q Question) (Answer, error) {
	if s.Confined() {
		return Answer{}, cli.Usagef("only the project %s is served here", s.Project.Root)
	}
	chosen, err := c.resolve()
	if err != nil {
		return Answer{}, err
	}
	var members []*member
	for _, entry := range chosen {
		members = append(members, q.enter(s, entry))
	}
	ready := sound(members)
	if len(ready) > 0 && !s.Printing() {
		q.searchAll(ctx, ready)
	}
	answered := sound(members)
	if len(answered) == 0 {
		return Answer{}, noneAnswered(members)
	}
	report(s, members)
	return q.merge(ctx, s, answered)
}

// enter opens a project under its own policy. One without an index is not built, which could keep the rest waiting.
func (q Question) enter(s *command.Session, entry registry.Entry) *member {
	p, err := locate(entry)
	m := &member{Entry: entry, session: s.Aside(p), err: err}
	if m.err == nil {
		m.err = m.session.Open(p.Root)
	}
	if m.err == nil && !p.Built() && !indexing.MayShare(p) && !s.Tools.Replaced(pipeline.Index) {
		m.err = errors.New(`it has no index; run "neuralmind build-all"`)
	}
	if m.err == nil {
		m.query, m.stages, m.err = q.Search(m.session)
		m.filtered = m.err != nil
	}
	return m
}

func sound(members []*member) []*member {
	return slices.DeleteFunc(slices.Clone(members), func(m *member) bool { return m.err != nil })
}

func (q Question) searchAll(ctx context.Context, members []*member) {
	embedding, err := q.embed(ctx, members[0].session)
	var searching sync.WaitGroup
	places := make(chan struct{}, min(maxAtOnce, runtime.NumCPU()))
	for _, m := range members {
		if m.query.Embedding, m.err = embedding, err; err != nil {
			continue
		}
		places <- struct{}{}
		searching.Go(func() {
			defer func() { <-places }()
			m.search(ctx, q.Reader)
		})
	}
	searching.Wait()
}

// embed gives the question its vector, once for all projects.
func (q Question) embed(ctx context.Context, s *command.Session) (record.Embedding, error) {
	query, stages := record.Query{Text: q.Text}, q.Reader.QueryEmbedder()
	if len(stages) == 0 {
		return query.Embedding, nil
	}
	if s.Embedder != nil {
		if embedded, ok := s.Embedder.Embed(ctx, s.Project.Root, query); ok {
			return embedded.Embedding, nil
		}
	}
	query, err := command.RunFor[record.Query](ctx, s, pipeline.Pipeline{Input: s.Request(query), Stages: stages})
	return query.Embedding, err
}

func (m *member) search(ctx context.Context, reader indexing.Reader) {
	s := m.session
	s.Mute(record.CodeUnknownLanguage) // it may be another project's
	if s.Governed() && !reader.NoLearn && indexing.NotLearning(s.Project) == "" {
		s.NoteQuestion(m.query.Text)
	}
	m.records, m.err = reader.Read(ctx, s, pipeline.Pipeline{Input: s.Request(m.query), Stages: m.stages})
	if failure, unmatched := pipeline.FailedWith(m.err, cli.ExitNotFound); unmatched {
		m.err, m.filtered = errors.New(failure.LastWords), true
	}
	m.err = narrowing.Explain(m.query.Filter, m.err)
	s.LogOutcome(m.err)
}

func noneAnswered(members []*member) error {
	text := "no project answered"
	for _, m := range members {
		text += fmt.Sprintf("\n  %s: %v", m.Name, m.err)
	}
	if slices.ContainsFunc(members, func(m *member) bool { return m.filtered || m.Path == "" }) {
		return cli.Usagef("%s", text)
	}
	return errors.New(text)
}

// report names the projects that failed, all in one note so that none is cut, and then what the others had to say.
func report(s *command.Session, members []*member) {
	var failures []string
	for _, m := range members {
		if m.err != nil && !m.filtered {
			failures = append(failures, fmt.Sprintf("%s (%v)", m.Name, m.err))
		}
	}
	if len(failures) > 0 {
		s.Report(record.Diagnostic{Code: record.CodeProjectFailed, Reason: "not searched: " + strings.Join(failures, ", ")})
	}
	for _, m := range sound(members) {
		for _, d := range m.session.Told() {
			d.Reason = fmt.Sprintf("%s (in %s)", d.Reason, m.Name)
			s.Report(d)
		}
	}
}

func (q Question) merge(ctx context.Context, s *command.Session, members []*member) (answer Answer, err error) {
	p := pipeline.Of(slices.Clone(q.Merge)...)
	var found command.Records
	for _, m := range members {
		p.Stages[0] = p.Stages[0].And("--project=" + m.Name + "=" + m.session.Project.Root)
		found, answer.Answered = append(found, m.records...), append(answer.Answered, m.Path)
		if s.Printing() {
			if _, err := indexing.Update(ctx, m.session); err != nil {
				return answer, err
			}
			p.Feeds = append(p.Feeds, pipeline.Pipeline{Input: m.session.Request(m.query), Stages: append(q.Reader.QueryEmbedder(), m.stages...)})
		}
	}
	p.Source = found.Reader()
	answer.Records, err = s.Run(ctx, p)
	return answer, err
}
