package scan

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"

	"neuralmind/nm-graph/internal/gitobject"
	"neuralmind/nm-graph/internal/source"
	"neuralmind/nm-graph/internal/tree"
	"neuralmind/schema/git"
	"neuralmind/schema/project"
)

var (
	skipBinary     = &tree.Skip{Reason: "binary"}
	skipTooLarge   = &tree.Skip{Reason: "over 4 MiB"}
	skipUnreadable = &tree.Skip{Reason: "unreadable"}
)

// fileSet is the files of one scan. Tracked is nil outside a repository.
type fileSet struct {
	tree.Surveyed
	// read returns a file's bytes, or why it is skipped. An error ends the scan.
	read  func(path string) ([]byte, *tree.Skip, error)
	close func() error
}

func workingFiles(ctx context.Context, p project.Project, options tree.SurveyOptions) (*fileSet, error) {
	survey, err := tree.Survey(ctx, p, options)
	if p.Git == nil {
		survey.Tracked = nil
	}
	read := func(path string) ([]byte, *tree.Skip, error) {
		switch data, err := source.Read(p, path); {
		case errors.Is(err, source.ErrTooLarge):
			return nil, skipTooLarge, nil
		case err != nil:
			return nil, skipUnreadable, nil
		default:
			return data, nil, nil
		}
	}
	return &fileSet{survey, read, func() error { return nil }}, err
}

func stagedFiles(ctx context.Context, p project.Project) (*fileSet, error) {
	command := git.Command(ctx, p.Git.Top, p.Root, "diff", "--cached", "--raw", "-z", "--no-abbrev", "--no-renames", "--relative",
		"--no-ext-diff", "--no-textconv", "--ignore-submodules=all", "--diff-filter=AMT")
	var complaint strings.Builder
	command.Env, command.Stderr = append(command.Env, git.CommitIndex(p.Git.Dir)...), &complaint
	out, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("git could not list what is staged: %s (%w)", strings.TrimSpace(complaint.String()), err)
	}
	files, blobs := &fileSet{Surveyed: tree.Surveyed{Tracked: map[string]bool{}}}, map[string]string{}
	// Each change is ":mode mode id id status", then its path.
	for fields := strings.Split(string(out), "\x00"); len(fields) > 2; fields = fields[2:] {
		path := fields[1]
		files.Entries = append(files.Entries, tree.Entry{Path: path})
		files.Tracked[path], blobs[path] = true, strings.Fields(fields[0])[3]
	}
	objects, err := gitobject.Open(ctx, p.Git.Top, source.MaxSize)
	var turn sync.Mutex
	files.close, files.read = objects.Close, func(path string) ([]byte, *tree.Skip, error) {
		turn.Lock()
		defer turn.Unlock()
		switch object, err := objects.Read(blobs[path]); {
		case object.ID == "":
			return nil, skipUnreadable, err
		case object.Data == nil:
			return nil, skipTooLarge, err
		default:
			return object.Data, nil, err
		}
	}
	return files, err
}
