//go:build unix

package tree

import (
	"errors"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"golang.org/x/sys/unix"
)

// A file can change again without its times changing for as long as the file
// system's clock stands still.
const (
	fineTick   = 30 * time.Millisecond
	coarseTick = 2 * time.Second
)

// inspect fills in the sorted entries on all cores, and drops those that are gone.
func inspect(root string, entries []Entry) []Entry {
	now := time.Now()
	var group sync.WaitGroup
	for share := range slices.Chunk(entries, max(256, len(entries)/runtime.GOMAXPROCS(0)+1)) {
		group.Go(func() {
			folders := folderStack{root: root}
			defer folders.closeFrom(0)
			for i := range share {
				if !inspectEntry(&folders, &share[i], now) {
					share[i].Path = ""
				}
			}
		})
	}
	group.Wait()
	return slices.DeleteFunc(entries, func(entry Entry) bool { return entry.Path == "" })
}

// inspectEntry reports whether the entry exists.
func inspectEntry(folders *folderStack, entry *Entry, now time.Time) bool {
	slash := strings.LastIndexByte(entry.Path, '/')
	var stat unix.Stat_t
	dir, err := folders.open(entry.Path[:slash+1])
	if err == nil {
		err = retry(func() error { return unix.Fstatat(dir, entry.Path[slash+1:], &stat, unix.AT_SYMLINK_NOFOLLOW) })
	}
	switch kind := stat.Mode & unix.S_IFMT; {
	case errors.Is(err, unix.ENOENT), errors.Is(err, unix.ENOTDIR), errors.Is(err, unix.ELOOP):
		return false
	case entry.Skip != nil:
	case err != nil:
		entry.Skip = skipUnreadable
	case kind == unix.S_IFDIR: // a tracked file that a folder has replaced
		return false
	case kind == unix.S_IFLNK:
		entry.Skip = skipSymlink
	case kind != unix.S_IFREG:
		entry.Skip = skipSpecial
	default:
		entry.Size, entry.Stat, entry.Modified = stat.Size, summarise(&stat, now), time.Unix(0, stat.Mtim.Nano())
	}
	return true
}

func summarise(stat *unix.Stat_t, now time.Time) string {
	modified, changed := stat.Mtim.Nano(), stat.Ctim.Nano()
	tick := fineTick
	if stat.Ctim.Nsec == 0 {
		tick = coarseTick
	}
	for _, stamp := range []int64{modified, changed} {
		// A stamp slightly ahead is from a write during this listing; one far ahead was set by hand.
		if age := time.Duration(now.UnixNano() - stamp); age < tick && age > -time.Minute {
			return ""
		}
	}
	text := make([]byte, 0, 64)
	for _, number := range []int64{stat.Size, modified, changed - modified, int64(stat.Ino)} {
		text = append(strconv.AppendInt(text, number, 36), '.')
	}
	return string(text[:len(text)-1])
}

// folderStack keeps open the folders that lead to the current path. That saves
// the kernel from resolving each path anew, and follows no symbolic link.
type folderStack struct {
	root string
	// paths are empty or end in a slash.
	paths       []string
	descriptors []int
}

func (s *folderStack) open(dir string) (int, error) {
	depth := len(s.paths)
	for depth > 0 && !strings.HasPrefix(dir, s.paths[depth-1]) {
		depth--
	}
	s.closeFrom(depth)
	if depth == 0 {
		if err := s.push(unix.AT_FDCWD, s.root, ""); err != nil {
			return 0, err
		}
	}
	for {
		top := len(s.paths) - 1
		name, _, deeper := strings.Cut(dir[len(s.paths[top]):], "/")
		if !deeper {
			return s.descriptors[top], nil
		}
		if err := s.push(s.descriptors[top], name, dir[:len(s.paths[top])+len(name)+1]); err != nil {
			return 0, err
		}
	}
}

func (s *folderStack) push(parent int, name, path string) error {
	return retry(func() error {
		descriptor, err := unix.Openat(parent, name, unix.O_RDONLY|unix.O_DIRECTORY|unix.O_NOFOLLOW|unix.O_CLOEXEC, 0)
		if err == nil {
			s.paths, s.descriptors = append(s.paths, path), append(s.descriptors, descriptor)
		}
		return err
	})
}

func (s *folderStack) closeFrom(depth int) {
	for _, descriptor := range s.descriptors[depth:] {
		unix.Close(descriptor)
	}
	s.paths, s.descriptors = s.paths[:depth], s.descriptors[:depth]
}

// retry repeats a system call that a signal interrupted, as happens on network file systems.
func retry(call func() error) error {
	for {
		if err := call(); !errors.Is(err, unix.EINTR) {
			return err
		}
	}
}
