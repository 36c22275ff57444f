package facts

import (
	"bytes"
	"slices"

	"neuralmind/nm-graph/internal/codec"
)

// Key names something that can be looked up: a group of files, such as those
// that define one name in a package, or a part of one file's outline.
type Key uint64

// KeyOf hashes the parts of a group's name.
func KeyOf(parts ...string) Key {
	const offset = 14695981039346656037
	key := Key(offset)
	for _, part := range parts {
		key = key.With(part)
	}
	return key
}

// With adds a part, with FNV-1a.
func (k Key) With(part string) Key {
	const prime = 1099511628211
	for i := range len(part) {
		k = (k ^ Key(part[i])) * prime
	}
	return k * prime
}

// PathKey names the group that holds only the file at path. It also stands for
// that file's id, language, package and role.
func PathKey(path string) Key { return KeyOf("path", path) }

// ImportsKey stands for the imports of the file with a [PathKey].
func ImportsKey(file Key) Key { return file.With("").With("imports") }

// NameKey stands for the definitions of a name in the file with a [PathKey].
func NameKey(file Key, name string) Key { return file.With(name) }

// MembersKey stands for all the members of those definitions.
func MembersKey(file Key, name string) Key { return file.With(name).With("members") }

// Version is a file at one time, with the groups that it was in. The zero value is no file.
type Version struct {
	Outline
	Provides []Key
}

// Differences lists the keys whose answers may differ between two versions of a file.
func Differences(a, b Version) (keys []Key) {
	everything := !bytes.Equal(a.header(), b.header())
	before, after := a.answers(), b.answers()
	for key, answer := range before {
		if other, kept := after[key]; everything || !kept || !bytes.Equal(answer, other) {
			keys = append(keys, key)
		}
	}
	for key := range after {
		if _, existed := before[key]; !existed {
			keys = append(keys, key)
		}
	}
	slices.Sort(keys)
	return keys
}

func (v Version) header() []byte {
	v.Definitions, v.Imports = nil, nil
	return codec.Encode(v.Layout)
}

// answers encodes what each key stands for, leaving out positions, which shift.
func (v Version) answers() map[Key][]byte {
	answers := map[Key][]byte{}
	if v.Path == "" {
		return answers
	}
	for _, key := range v.Provides {
		answers[key] = nil
	}
	file := PathKey(v.Path)
	answers[ImportsKey(file)] = codec.Encode(func(c *codec.Codec) { codec.Slice(c, &v.Imports, (*Import).layout) })
	for _, d := range v.Definitions {
		var parent Definition
		if d.Parent > 0 {
			parent, d.Parent = v.Definitions[d.Parent-1], 0
		}
		encoded := append(codec.Encode(d.layout), parent.ID+" "+parent.Name+" "...)
		for _, key := range []Key{NameKey(file, d.Name), MembersKey(file, parent.Name)} {
			answers[key] = append(answers[key], encoded...)
		}
	}
	return answers
}
