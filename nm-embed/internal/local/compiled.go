package local

// A compiled file holds a model in the form that starts fastest. There is one
// for each model folder, in the user's cache:
//
//	4 bytes   CRC-32C of all that follows, little-endian
//	4 bytes   offset of the graph, a multiple of graphAlignment
//	          the description, in gob, then zeros
//	          the optimised graph, in ORT format
//
// It is mapped and never changed in place. Checking the whole CRC takes about as
// long as touching the pages, and happens while the library loads.

import (
	"bytes"
	"encoding/binary"
	"encoding/gob"
	"errors"
	"hash/crc32"
	"syscall"

	"neuralmind/nm-embed/internal/onnx"
	"neuralmind/nm-embed/internal/wordpiece"
	"neuralmind/schema/safefile"
)

const (
	// compiledSuffix changes with the layout, the description and the optimisation level.
	compiledSuffix = ".v1"
	headerSize     = 8
	graphAlignment = 4096
)

var errNotCompiled = errors.New("the compiled model is damaged")

// description is all that is known of a model besides its graph.
type description struct {
	// Stamp and Runtime say which files and which library the graph was made from.
	Stamp, Runtime string
	Name           string
	Signature      onnx.Signature
	Tokenizer      *wordpiece.Tokenizer
}

func checksum(data []byte) uint32 {
	return crc32.Checksum(data, crc32.MakeTable(crc32.Castagnoli))
}

func writeCompiled(path string, about description, graph []byte) error {
	buffer := bytes.NewBuffer(make([]byte, headerSize))
	if err := gob.NewEncoder(buffer).Encode(about); err != nil {
		return err
	}
	buffer.Write(make([]byte, graphAlignment-buffer.Len()%graphAlignment))
	offset := buffer.Len()
	buffer.Write(graph)
	data := buffer.Bytes()
	binary.LittleEndian.PutUint32(data[4:], uint32(offset))
	binary.LittleEndian.PutUint32(data, checksum(data[4:]))
	return safefile.Write(path, data)
}

// readCompiled maps a compiled file for the life of the process.
func readCompiled(path string) (about description, graph []byte, err error) {
	data, err := mapFile(path)
	if err != nil {
		return about, nil, err
	}
	if len(data) < headerSize || binary.LittleEndian.Uint32(data) != checksum(data[4:]) {
		return about, nil, errNotCompiled
	}
	offset := int(binary.LittleEndian.Uint32(data[4:]))
	if offset < headerSize || offset > len(data) {
		return about, nil, errNotCompiled
	}
	err = gob.NewDecoder(bytes.NewReader(data[headerSize:offset])).Decode(&about)
	return about, data[offset:], err
}

func mapFile(path string) ([]byte, error) {
	file, err := safefile.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	return syscall.Mmap(int(file.Fd()), 0, int(info.Size()), syscall.PROT_READ, syscall.MAP_SHARED)
}
