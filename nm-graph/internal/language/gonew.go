package language

import (
	"go/ast"
	"go/parser"
	gotoken "go/token"
	"strings"
)

// blankNewOfValue turns Go 1.26's new(value) into (value), since the grammar expects a type there.
func blankNewOfValue(code string) string {
	if !strings.Contains(code, "new(") {
		return code
	}
	// What is wrong with a file is for the grammar to find; the part that parses is enough here.
	file, _ := parser.ParseFile(gotoken.NewFileSet(), "", code, parser.SkipObjectResolution)
	blanked := []byte(code)
	for n := range ast.Preorder(file) {
		if call, ok := n.(*ast.CallExpr); ok && len(call.Args) == 1 && !mayBeGoType(call.Args[0]) {
			if name, ok := call.Fun.(*ast.Ident); ok && name.Name == "new" {
				copy(blanked[name.Pos()-file.FileStart:], "   ")
			}
		}
	}
	return string(blanked)
}

func mayBeGoType(e ast.Expr) bool {
	switch e := e.(type) {
	case *ast.Ident, *ast.ArrayType, *ast.MapType, *ast.ChanType, *ast.FuncType, *ast.StructType, *ast.InterfaceType, *ast.IndexListExpr:
		return true
	case *ast.SelectorExpr:
		_, qualified := e.X.(*ast.Ident)
		return qualified
	case *ast.StarExpr:
		return mayBeGoType(e.X)
	case *ast.ParenExpr:
		return mayBeGoType(e.X)
	case *ast.IndexExpr:
		return mayBeGoType(e.X) && mayBeGoType(e.Index)
	}
	return false
}
