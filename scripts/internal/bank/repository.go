package bank

import (
	"bytes"
	"context"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/tools/go/packages"
	"golang.org/x/tools/go/types/typeutil"

	"neuralmind/scripts/internal/calls"
	"neuralmind/scripts/internal/suite"
)

// A package is loaded again with its tests, so the tables ignore repeats.
const repositorySchema = `
CREATE TABLE declarations (name, kind, path, line, UNIQUE (name, path, line));
CREATE TABLE mentions (name, path, line, position, UNIQUE (position));
CREATE TABLE calls (caller, caller_path, callee, callee_path, UNIQUE (caller, caller_path, callee, callee_path));
CREATE TABLE implements (type, interface, UNIQUE (type, interface));
CREATE TABLE files (path, lines, bytes);
CREATE TABLE changes (hash, path);
CREATE VIEW symbols AS SELECT d.*, count(position) AS uses
	FROM declarations d LEFT JOIN mentions USING (name, path, line) GROUP BY name, path, line;
CREATE VIEW reaches AS WITH RECURSIVE r (test, callee, callee_path) AS (
	SELECT caller, callee, callee_path FROM calls WHERE caller GLOB 'Test*' AND caller_path GLOB '*_test.go'
	UNION SELECT test, c.callee, c.callee_path FROM r JOIN calls c ON c.caller = r.callee AND c.caller_path = r.callee_path
) SELECT * FROM r;
`

// facts collects what go/types and git say of a repository, as SQL.
type facts struct {
	root      string
	positions *token.FileSet
	script    strings.Builder
}

func repositoryScript(ctx context.Context, root string) (string, error) {
	root, err := filepath.EvalSymlinks(root)
	if err != nil {
		return "", err
	}
	f := &facts{root: root, positions: token.NewFileSet()}
	loaded, err := calls.LoadGo(ctx, root, f.positions)
	if err != nil {
		return "", err
	}
	var named []*types.TypeName
	for _, pkg := range loaded {
		f.addSymbols(pkg.TypesInfo)
		f.addCalls(pkg)
		for _, name := range pkg.Types.Scope().Names() {
			if t, ok := pkg.Types.Scope().Lookup(name).(*types.TypeName); ok && !t.IsAlias() {
				named = append(named, t)
			}
		}
	}
	f.addImplementations(named)
	if err := f.addFiles(); err != nil {
		return "", err
	}
	err = f.addChanges()
	return repositorySchema + "BEGIN;\n" + f.script.String() + "COMMIT;\n", err
}

func (f *facts) insert(table string, values ...any) {
	literals := make([]string, len(values))
	for i, value := range values {
		literals[i] = fmt.Sprint(value)
		if text, ok := value.(string); ok {
			literals[i] = "'" + strings.ReplaceAll(text, "'", "''") + "'"
		}
	}
	fmt.Fprintf(&f.script, "INSERT OR IGNORE INTO %s VALUES (%s);\n", table, strings.Join(literals, ", "))
}

type symbol struct {
	name, kind, path string
	line             int
}

// symbol describes an object, if it is one of the repository's functions, methods or types.
func (f *facts) symbol(object types.Object) (s symbol, ok bool) {
	switch object := object.(type) {
	case *types.TypeName:
		s.name, s.kind = object.Name(), "type"
	case *types.Func:
		s.name, s.kind = object.Name(), "function"
		if receiver := object.Signature().Recv(); receiver != nil {
			owner := strings.TrimPrefix(types.TypeString(receiver.Type(), func(*types.Package) string { return "" }), "*")
			owner, _, _ = strings.Cut(owner, "[")
			s.name, s.kind = owner+"."+s.name, "method"
		}
	default:
		return s, false
	}
	position := f.positions.PositionFor(object.Pos(), false)
	path, err := filepath.Rel(f.root, position.Filename)
	s.path, s.line = filepath.ToSlash(path), position.Line
	return s, err == nil && filepath.IsLocal(path)
}

func (f *facts) addSymbols(info *types.Info) {
	for _, object := range info.Defs {
		if s, ok := f.symbol(object); ok {
			f.insert("declarations", s.name, s.kind, s.path, s.line)
		}
	}
	for mention, object := range info.Uses {
		if s, ok := f.symbol(object); ok {
			f.insert("mentions", s.name, s.path, s.line, f.positions.Position(mention.Pos()).String())
		}
	}
}

func (f *facts) addCalls(pkg *packages.Package) {
	for _, file := range pkg.Syntax {
		for _, declaration := range file.Decls {
			if function, ok := declaration.(*ast.FuncDecl); ok {
				f.addCallsIn(function, pkg.TypesInfo)
			}
		}
	}
}

func (f *facts) addCallsIn(function *ast.FuncDecl, info *types.Info) {
	caller, own := f.symbol(info.Defs[function.Name])
	for node := range ast.Preorder(function) {
		if call, ok := node.(*ast.CallExpr); ok && own {
			if callee, ok := f.symbol(typeutil.Callee(info, call)); ok {
				f.insert("calls", caller.name, caller.path, callee.name, callee.path)
			}
		}
	}
}

func (f *facts) addImplementations(named []*types.TypeName) {
	for _, wanted := range named {
		methods, ok := wanted.Type().Underlying().(*types.Interface)
		if !ok {
			continue
		}
		for _, t := range named {
			if !types.IsInterface(t.Type()) && types.Implements(types.NewPointer(t.Type()), methods) {
				f.insert("implements", t.Name(), wanted.Name())
			}
		}
	}
}

func (f *facts) addFiles() error {
	listed, err := suite.Git(f.root, "ls-files", "-z")
	for path := range strings.FieldsFuncSeq(listed, func(r rune) bool { return r == 0 }) {
		data, err := os.ReadFile(filepath.Join(f.root, path))
		if err != nil {
			return err
		}
		lines := 0
		for range bytes.Lines(data) {
			lines++
		}
		f.insert("files", path, lines, len(data))
	}
	return err
}

func (f *facts) addChanges() error {
	log, err := suite.Git(f.root, "-c", "core.quotePath=false", "log", "--no-merges", "--name-only", "--format=%x00%H")
	for commit := range strings.SplitSeq(log, "\x00") {
		hash, paths, _ := strings.Cut(commit, "\n")
		for path := range strings.Lines(strings.TrimSpace(paths)) {
			f.insert("changes", hash, strings.TrimSuffix(path, "\n"))
		}
	}
	return err
}
