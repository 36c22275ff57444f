// Package classify says what a file is, from its path and its text: its
// language, why it is in the project, and whether it is worth indexing.
package classify

import (
	"path"
	"strings"
	"sync"

	"neuralmind/nm-graph/internal/lazy"
	"neuralmind/schema/record"
)

// Format is a file's language, in lower case, and the kind of thing it holds.
type Format struct {
	Language string
	Kind     record.FileKind
}

// Each line is a language, then its extensions (with a dot), file names, and
// interpreters (with "!"), all in lower case.
var formatTables = map[record.FileKind]string{
	record.FileCode: `
		python .py .pyi .pyw sconstruct sconscript !python !pypy !uv
		typescript .ts .mts .cts !ts-node !tsx !deno
		tsx .tsx
		javascript .js .jsx .mjs .cjs !node !nodejs !bun
		go .go
		rust .rs
		java .java
		c .c .h
		cpp .cc .cpp .cxx .c++ .hh .hpp .hxx .h++ .ipp .inl .tpp .cppm .ixx .cu .cuh .ino
		csharp .cs .csx
		ruby .rb .rake .gemspec .ru rakefile gemfile podfile vagrantfile !ruby
		php .php .phtml !php
		kotlin .kt .kts
		swift .swift !swift
		scala .scala .sc .sbt
		lua .lua !lua !luajit
		elixir .ex .exs !elixir
		bash .sh .bash .bashrc .bash_profile !sh !bash !dash !ksh
		zsh .zsh .zshrc !zsh
		fish .fish !fish
		powershell .ps1 .psm1 !pwsh
		batch .bat .cmd
		perl .pl .pm !perl
		objective-c .m .mm
		assembly .s .asm
		clojure .clj .cljs .cljc
		cmake .cmake cmakelists.txt
		make .mk makefile gnumakefile justfile
		dockerfile .dockerfile dockerfile containerfile
		css .css .scss .sass .less
		cython .pyx .pxd
		dart .dart
		elm .elm
		erlang .erl .hrl
		fortran .f .f90 .f95
		fsharp .fs .fsi .fsx
		graphql .graphql .gql
		groovy .groovy .gradle jenkinsfile
		haskell .hs
		julia .jl
		lisp .lisp .el .scm .rkt
		nim .nim
		nix .nix
		ocaml .ml .mli
		protobuf .proto
		r .r !rscript
		shader .glsl .hlsl .wgsl .metal
		solidity .sol
		sql .sql
		starlark .bzl .bazel
		astro .astro
		svelte .svelte
		vue .vue
		terraform .tf .hcl
		verilog .v .sv
		vim .vim
		visual-basic .vb
		zig .zig`,
	record.FileDocument: `
		markdown .md .markdown .mdx .mdc
		restructuredtext .rst
		asciidoc .adoc .asciidoc
		org .org
		rdoc .rdoc
		tex .tex
		text .txt readme license licence copying notice changelog changes authors contributing news todo`,
	record.FileData: `
		json .json .jsonc .json5 .jsonl .ndjson .ipynb
		yaml .yaml .yml
		toml .toml
		xml .xml .xsd .plist .csproj .props .targets .xaml
		html .html .htm
		ini .ini .cfg .conf .properties
		csv .csv .tsv
		text requirements.txt constraints.txt robots.txt`,
}

var formats = sync.OnceValue(func() map[string]Format {
	byKey := map[string]Format{}
	for kind, table := range formatTables {
		for line := range strings.Lines(strings.TrimSpace(table)) {
			keys := strings.Fields(line)
			for _, key := range keys[1:] {
				byKey[key] = Format{keys[0], kind}
			}
		}
	}
	return byKey
})

// FormatOf goes by a file's name, then its extension, then its "#!" line.
func FormatOf(file, text string) Format {
	name := strings.ToLower(path.Base(file))
	extension := path.Ext(name)
	if extension == ".h" {
		return Format{headerLanguage(text), record.FileCode}
	}
	if extension == "" && strings.HasPrefix(text, "#!") {
		name = "" // a script called "changelog" is not prose
	}
	for _, key := range []string{name, extension, "!" + interpreter(text)} {
		if format, ok := formats()[key]; ok {
			return format.orAPI(text)
		}
	}
	return Format{"text", record.FileData}
}

// interpreter returns "python" for "#!/usr/bin/env -S python3.12 -u".
func interpreter(text string) string {
	line, _, _ := strings.Cut(text, "\n")
	command, ok := strings.CutPrefix(line, "#!")
	if !ok {
		return ""
	}
	for word := range strings.FieldsSeq(command) {
		if name := path.Base(word); name != "env" && word[0] != '-' && !strings.Contains(word, "=") {
			return strings.ToLower(strings.TrimRight(name, "0123456789."))
		}
	}
	return ""
}

var cppLine = lazy.Regexp(`^(template\s*<|namespace(\s+[\w:]+)?\s*(\{|$)|using\s+(namespace\s|\w+\s*(=|::))|` +
	`class\s+(\w+\s+)?\w+\s*([{:;]|$)|(public|private|protected):|#\s*include\s*<[a-z_]+>|[\w\s]*\bstd::)`)

func headerLanguage(text string) string {
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if strings.HasPrefix(line, "@interface ") || strings.HasPrefix(line, "@protocol ") {
			return "objective-c"
		}
		if cppLine().MatchString(line) {
			return "cpp"
		}
	}
	return "c"
}
