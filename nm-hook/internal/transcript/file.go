package transcript

import (
	"bufio"
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"math"
	"os"
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"neuralmind/schema/cli"
)

const (
	// maxLine is the longest line that is read, in bytes.
	maxLine = 32 << 20
	// maxProbe is how many lines may come before the one that shows the format.
	maxProbe = 1000
	// digested is how many bytes, at the start and before a bookmark, must be as they were.
	digested = 4 << 10
)

// entry is one line of an agent's file, or a part of one.
type entry = gjson.Result

// logFile is an agent's file, which that agent may still be writing.
type logFile struct{ *os.File }

func open(path string) (logFile, error) {
	info, err := os.Stat(path)
	if err != nil {
		return logFile{}, cli.Usagef("cannot read the transcript: %v", err)
	}
	if !info.Mode().IsRegular() {
		return logFile{}, cli.Usagef("%s is not a regular file; name a session's .jsonl file", path)
	}
	file, err := os.Open(path)
	return logFile{file}, err
}

// recognize finds whose file it is, and of which session.
func (f logFile) recognize() (found format, session string, err error) {
	probed := 0
	_, err = f.each(0, func(line entry) bool {
		for _, format := range formats {
			if id, ok := format.recognize(line); ok {
				found, session = format, id
				return false
			}
		}
		probed++
		return probed < maxProbe
	})
	if err == nil && found.agent == "" {
		err = cli.Usagef("%s holds no conversation of Claude Code, Codex or Gemini CLI; name a session's .jsonl file", f.Name())
	}
	// A forked session's file has its own id for a name, and begins with its parent's lines.
	name := strings.TrimSuffix(filepath.Base(f.Name()), ".jsonl")
	if isUUID := len(name) == 36 && strings.Count(name, "-") == 4; isUUID {
		session = name
	}
	return found, cmp.Or(session, name), err
}

// each visits the lines that are whole JSON, and returns the offset at which a later reading may start.
func (f logFile) each(from int64, visit func(entry) bool) (offset int64, err error) {
	var source io.Reader = io.NewSectionReader(f, from, math.MaxInt64-from)
	wide := f.isUTF16()
	if wide {
		source = transform.NewReader(source, unicode.BOMOverride(transform.Nop))
	}
	reader := bufio.NewReaderSize(source, 256<<10)
	var line []byte
	var size int64
	for offset = from; ; {
		part, err := reader.ReadSlice('\n')
		if size += int64(len(part)); size <= maxLine {
			line = append(line, part...)
		}
		if errors.Is(err, bufio.ErrBufferFull) {
			continue
		}
		if err != nil && !errors.Is(err, io.EOF) {
			return 0, err
		}
		text := bytes.TrimPrefix(line, []byte("\ufeff"))
		if gjson.ValidBytes(text) && !visit(gjson.ParseBytes(text)) || err != nil {
			return offset, nil
		}
		if !wide { // or the count is of other bytes than the file's
			offset += size
		}
		line, size = line[:0], 0
	}
}

func (f logFile) isUTF16() bool {
	var mark [2]byte
	_, err := f.ReadAt(mark[:], 0)
	return err == nil && (mark == [2]byte{0xff, 0xfe} || mark == [2]byte{0xfe, 0xff})
}

// digest identifies the file up to an offset. It is empty if the file is shorter.
func (f logFile) digest(offset int64) string {
	size := max(0, min(offset, digested))
	ends := make([]byte, 2*size)
	_, headErr := f.ReadAt(ends[:size], 0)
	_, tailErr := f.ReadAt(ends[size:], offset-size)
	if headErr != nil || tailErr != nil {
		return ""
	}
	sum := sha256.Sum256(ends)
	return hex.EncodeToString(sum[:12])
}
