// Package routes finds a project's HTTP endpoints, and the requests that its tests send them.
//
// It follows the syntax trees as a very forgetful interpreter would. It knows strings, lists, objects,
// functions, imports and routers; everything else is unknown, and stays so in the result.
package routes

import (
	"path"
	"slices"
	"strings"

	"neuralmind/nm-graph/internal/classify"
	"neuralmind/nm-graph/internal/language"
	"neuralmind/nm-graph/internal/manifest"
	"neuralmind/nm-graph/internal/source"
	"neuralmind/nm-graph/internal/syntax"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
)

// The families of languages.
const (
	javascript = "javascript"
	python     = "python"
	golang     = "go"
)

// maxSteps bounds the nodes that are followed from one starting point: a file's top level, or a function that nothing calls.
const maxSteps = 200_000

// maxTotalSteps bounds them over the whole project.
const maxTotalSteps = 250 * maxSteps

var families = map[string]string{"javascript": javascript, "typescript": javascript, "tsx": javascript, "python": python, "go": golang}

type file struct {
	path, language, family string
	text                   source.Text
	isTest                 bool
	// scope is set once the file is loaded, and the rest while it is followed.
	scope                       *scope
	imports                     []*file
	usesDatabase, fakesDatabase bool
}

type goPackage struct {
	dir   string
	tests bool
}

type program struct {
	files         []*file
	byPath        map[string]*file
	pythonFolders map[string]bool
	goFiles       map[goPackage][]*file
	// goModules gives the folder of each module path.
	goModules map[string]string
	manifests *manifest.Reader
	// frameworks are those that some file names.
	frameworks []*framework

	packages  map[goPackage]*scope
	methods   map[string]*value
	functions []*value
	defined   map[site]bool
	// test is nil while the application is followed.
	test                     *test
	depth, steps, totalSteps int

	routes      []route
	requests    []request
	diagnostics []record.Diagnostic
}

func newProgram(p project.Project) *program {
	return &program{
		byPath: map[string]*file{}, pythonFolders: map[string]bool{}, goFiles: map[goPackage][]*file{}, goModules: map[string]string{},
		manifests: manifest.NewReader(p), packages: map[goPackage]*scope{}, methods: map[string]*value{}, defined: map[site]bool{},
	}
}

// wanted reports whether a file is worth reading, by its name.
func wanted(name string) bool {
	return path.Base(name) == "go.mod" || families[classify.FormatOf(name, "").Language] != "" && classify.SkipByName(name) == nil
}

func (p *program) add(name, content string) {
	dir, format := path.Dir(name), classify.FormatOf(name, content)
	if path.Base(name) == "go.mod" {
		words := strings.Fields(content)
		if i := slices.Index(words, "module"); i >= 0 && i+1 < len(words) {
			p.goModules[majorVersion().ReplaceAllString(words[i+1], "")] = dir
		}
		return
	}
	role := classify.RoleOf(name, format, content)
	if role == record.RoleVendored || classify.SkipByText(format, content) != nil {
		return
	}
	f := &file{path: name, language: format.Language, family: families[format.Language], text: source.NewText(content), isTest: role == record.RoleTest}
	p.files, p.byPath[name] = append(p.files, f), f
	switch key := (goPackage{dir, f.isTest}); f.family {
	case golang:
		p.goFiles[key] = append(p.goFiles[key], f)
	case python:
		for ; dir != "." && dir != "/"; dir = path.Dir(dir) {
			p.pythonFolders[dir] = true
		}
	}
}

func (p *program) parse(f *file) syntax.Node {
	root, err := language.Named(f.language).ParsePrepared(f.text.All)
	if err != nil || root.HasError() {
		p.incomplete(f.path, "not all of it could be parsed")
	}
	return root
}

func (p *program) incomplete(name, why string) {
	p.diagnostics = append(p.diagnostics, record.Diagnostic{Code: record.CodeSyntax, Path: name, Reason: why + ", so a route or a request may be missing"})
}

// follow reads the application and then its tests, in the languages in which a framework is named.
func (p *program) follow() {
	inUse := map[string]bool{}
	for i, f := range frameworks {
		if slices.ContainsFunc(p.files, func(in *file) bool { return in.family == f.family && strings.Contains(in.text.All, f.module) }) {
			p.frameworks, inUse[f.family] = append(p.frameworks, &frameworks[i]), true
		}
	}
	for _, tests := range []bool{false, true} {
		for _, f := range p.files {
			if inUse[f.family] && f.isTest == tests {
				p.bounded(f, func() { p.load(f) })
			}
		}
		for i := 0; i < len(p.functions); i++ { // following one defines more
			switch f := p.functions[i].function; {
			case tests && f.scope.file.isTest && !f.called:
				p.bounded(f.scope.file, func() { p.runTest(f) })
			case !tests && !f.scope.file.isTest && !f.called:
				p.bounded(f.scope.file, func() { p.run(f, arguments{}) })
			}
		}
	}
}

func (p *program) exhausted() bool { return p.steps > maxSteps || p.totalSteps > maxTotalSteps }

func (p *program) bounded(f *file, follow func()) {
	defer func(steps int) { p.steps = steps }(p.steps)
	p.steps = 0
	if follow(); p.exhausted() {
		p.incomplete(f.path, "it was too long to follow")
	}
}
