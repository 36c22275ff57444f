package stream

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"io"
	"strings"
	"testing"
	"time"
	"unicode/utf16"

	"neuralmind/schema/record"
)

const (
	header = `{"type":"stream","version":1,"root":"/x"}` + "\n"
	end    = `{"type":"end"}` + "\n"
)

func passThrough(input string) (string, error) {
	var out strings.Builder
	pipe, err := Open(strings.NewReader(input), &out)
	if err != nil {
		return "", err
	}
	if err = pipe.Each(func(line Line) error { pipe.Pass(line); return nil }); err == nil {
		err = pipe.Close()
	}
	return out.String(), err
}

func TestUnknownRecordsPassUntouched(t *testing.T) {
	input := header + `{"z": 1.0, "type": "mine", "text": "\u00e9<"}` + "\n" + `{"type":"long","text":"` + strings.Repeat("x", 3*bufferSize) + "\"}\n" + end
	if got, err := passThrough(input); err != nil || got != input {
		t.Errorf("got %.200q, %v", got, err)
	}
}

func TestInputAsEditorsSaveIt(t *testing.T) {
	clean := header + `{"type":"a","text":"é😀"}` + "\n" + end
	messy := "\ufeff" + strings.TrimSpace(strings.ReplaceAll(clean, "\n", "\r\n\r\n"))
	var little, big []byte
	for _, unit := range utf16.Encode([]rune(messy)) {
		little, big = binary.LittleEndian.AppendUint16(little, unit), binary.BigEndian.AppendUint16(big, unit)
	}
	for _, saved := range []string{messy, string(little), string(big)} {
		if got, err := passThrough(saved); err != nil || got != clean {
			t.Errorf("%.12q gave %q, %v", saved, got, err)
		}
	}
}

func TestTypedInputIsFramed(t *testing.T) {
	t.Chdir(t.TempDir())
	got, err := passThrough(`{"type":"query","text":"x"}`)
	if err != nil || !strings.HasPrefix(got, `{"type":"stream","version":1,"root":"`) || !strings.HasSuffix(got, `"x"}`+"\n"+end) {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestBadInputIsRefusedWithoutAnEnd(t *testing.T) {
	for input, want := range map[string]string{
		"":                                     "input is empty",
		header + `{"type":"a"}` + "\n":         "stopped before",
		header + `{"type":"a","text":"cut`:     "line 2",
		header + "{\n  \"type\": \"a\"\n}\n":   "add -c",
		header + `{"text":"no type"}` + "\n":   `with a "type"`,
		header + end + header + end:            "second stream",
		`{"type":"stream","version":2}` + "\n": "version 2",
	} {
		got, err := passThrough(input)
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(got, end) {
			t.Errorf("%q: got %q, %v; want an error with %q", input, got, err, want)
		}
	}
}

func TestAppendPutsTheTypeFirst(t *testing.T) {
	got, _ := Append(nil, record.End{})
	got, _ = Append(got, record.Query{Text: "a<b"})
	if want := end + `{"type":"query","text":"a<b"}` + "\n"; string(got) != want {
		t.Errorf("got %s", got)
	}
}

func TestOutputIsFlushedWhenInputIdles(t *testing.T) {
	inR, inW := io.Pipe()
	outR, outW := io.Pipe()
	watchdog := time.AfterFunc(30*time.Second, func() { outW.CloseWithError(errors.New("nothing was flushed")) })
	defer watchdog.Stop()
	defer inW.Close()
	go io.WriteString(inW, header+`{"type":"a"}`+"\n")
	go func() {
		if pipe, err := Open(inR, outW); err == nil {
			_ = pipe.Each(func(line Line) error { pipe.Pass(line); return nil })
		}
	}()
	reader := NewReader(outR)
	for _, want := range []string{"stream", "a"} {
		if line, err := reader.Next(); err != nil || line.Type != want {
			t.Fatalf("got %q, %v; want %q", line.Type, err, want)
		}
	}
}

func TestTheFastEncoderAgreesWithTheStandardOne(t *testing.T) {
	odd := "<a>\t\"é\\\u2028\x01\xff"
	for _, r := range []record.Record{
		record.Edge{Path: odd, Confidence: 0.95}, record.Possible{Name: odd}, record.Known{Path: odd},
		record.Symbol{}, &record.Symbol{Doc: odd, Lines: record.Span{1, 2}, Test: true},
	} {
		var want strings.Builder
		encoder := json.NewEncoder(&want)
		encoder.SetEscapeHTML(false)
		if got, err := encode(nil, r); err != nil || encoder.Encode(r) != nil || string(got) != want.String() {
			t.Errorf("got %s, want %s", got, &want)
		}
	}
}
