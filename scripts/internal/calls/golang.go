package calls

import (
	"context"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"os"
	"path/filepath"

	"golang.org/x/tools/go/packages"
	"golang.org/x/tools/go/types/typeutil"

	"neuralmind/schema/record"
)

// FromGo type-checks the module at root, with its tests.
func FromGo(ctx context.Context, root string) (Truth, error) {
	root, err := filepath.EvalSymlinks(root)
	if err != nil {
		return Truth{}, err
	}
	module := goModule{root, token.NewFileSet(), Truth{Functions: map[string][]record.Span{}}}
	loaded, err := LoadGo(ctx, root, module.positions)
	if err != nil {
		return Truth{}, err
	}
	for _, pkg := range loaded {
		for _, file := range pkg.Syntax {
			module.read(file, pkg.TypesInfo)
		}
	}
	return module.truth, nil
}

// LoadGo returns the packages of the module at root, with their tests, syntax and types.
func LoadGo(ctx context.Context, root string, positions *token.FileSet) ([]*packages.Package, error) {
	loaded, err := packages.Load(&packages.Config{
		Context: ctx, Dir: root, Fset: positions, Tests: true,
		Mode: packages.LoadSyntax,
		Env:  append(os.Environ(), "GOWORK=off", "GOFLAGS=-mod=readonly", "CGO_ENABLED=0"),
	}, "./...")
	for _, pkg := range loaded {
		if len(pkg.Errors) > 0 {
			return nil, fmt.Errorf("type-checking %s: %w", pkg.ID, pkg.Errors[0])
		}
	}
	return loaded, err
}

type goModule struct {
	root      string
	positions *token.FileSet
	truth     Truth
}

// place returns an empty path for a position outside the module.
func (m *goModule) place(pos token.Pos) (path string, line int) {
	position := m.positions.PositionFor(pos, false)
	if relative, err := filepath.Rel(m.root, position.Filename); err == nil && filepath.IsLocal(relative) {
		path = filepath.ToSlash(relative)
	}
	return path, position.Line
}

func (m *goModule) read(file *ast.File, info *types.Info) {
	path, _ := m.place(file.Pos())
	if path == "" || m.truth.checked(path) { // A package is loaded again with its tests.
		return
	}
	var functions []record.Span
	for node := range ast.Preorder(file) {
		switch node := node.(type) {
		case *ast.FuncDecl:
			_, first := m.place(node.Pos())
			_, last := m.place(node.End())
			functions = append(functions, record.Span{first, last})
		case *ast.CallExpr:
			m.addCall(node, typeutil.Callee(info, node))
		}
	}
	m.truth.Functions[path] = functions
}

func (m *goModule) addCall(call *ast.CallExpr, callee types.Object) {
	if callee == nil {
		return
	}
	target := Definition{Name: callee.Name()}
	if target.Path, target.Line = m.place(callee.Pos()); target.Path == "" {
		return
	}
	path, line := m.place(call.Lparen)
	_, isFunction := callee.(*types.Func)
	m.truth.Calls = append(m.truth.Calls, Call{path, line, []Definition{target}, !isFunction})
}
