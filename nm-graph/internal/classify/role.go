package classify

import (
	"path"
	"slices"
	"strings"

	"neuralmind/schema/record"
)

// RoleOf says why a file is in the project. In doubt it says nothing, since a
// file wrongly taken for a test is all but lost to search.
func RoleOf(file string, format Format, text string) record.Role {
	folders := strings.Split(path.Dir(file), "/")
	switch {
	case hasFolder(folders, "node_modules", "third_party", "third-party", "thirdparty", "3rdparty", "_vendor", "vendored", "site-packages", "bower_components"),
		hasFolder(outsideSource(folders), "vendor", "pods"):
		return record.RoleVendored
	case isTest(file, folders, format.Language, text):
		return record.RoleTest
	case format.Kind != record.FileDocument && isGenerated(file, text):
		return record.RoleGenerated
	case hasFolder(outsideSource(folders), "example", "examples", "_examples", "sample", "samples", "demo", "demos"):
		return record.RoleExample
	}
	return ""
}

func hasFolder(folders []string, names ...string) bool {
	return slices.ContainsFunc(folders, func(folder string) bool { return slices.Contains(names, strings.ToLower(folder)) })
}

// outsideSource drops the folders below a source root, whose names are those
// of packages: src/main/java/com/example is no example.
func outsideSource(folders []string) []string {
	for i, folder := range folders {
		if hasFolder([]string{folder}, "src", "lib", "source", "sources", "include", "app", "java", "kotlin", "scala") {
			return folders[:i]
		}
	}
	return folders
}

func hasSuffix(text string, suffixes ...string) bool {
	return slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(text, suffix) })
}

func containsAny(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

func isTest(file string, folders []string, language, text string) bool {
	stem := strings.TrimSuffix(path.Base(file), path.Ext(file))
	switch {
	case hasFolder(folders, "testdata", "__tests__", "__mocks__", "__snapshots__", "__fixtures__"):
		return true
	case language == "go":
		return strings.HasSuffix(stem, "_test") || hasFolder(folders[:1], "test", "tests")
	}
	return inTestFolder(folders, language) || namedAsTest(stem, language, text)
}

// inTestFolder takes "tests" anywhere, and "test" only where it is not a package
// of the product, as in django/test or src/main/java/org/springframework/test.
func inTestFolder(folders []string, language string) bool {
	outer := outsideSource(folders)
	if i := slices.Index(folders, "src"); i >= 0 && i+1 < len(folders) {
		set := folders[i+1] // a Maven or Gradle source set
		if set == "main" || strings.HasSuffix(set, "Main") {
			folders = outer
		} else if set == "test" || set == "testFixtures" || strings.HasSuffix(set, "Test") && set != "Test" {
			return true
		}
	}
	if language == "python" {
		outer = outer[:min(1, len(outer))]
	}
	return hasFolder(folders, "tests") || hasFolder(outer, "test", "e2e", "test_suite", "testsuite", "unittests") ||
		(language == "ruby" || language == "lua" || language == "javascript") && hasFolder(outer, "spec") ||
		slices.ContainsFunc(outer, func(folder string) bool { return hasSuffix(folder, "Tests", ".Test", "-tests", "_tests") }) ||
		language == "csharp" && slices.ContainsFunc(folders, func(folder string) bool { return hasSuffix(folder, "Tests", ".Test") })
}

// namedAsTest asks the text to agree wherever a test framework's own source could have the same name.
func namedAsTest(stem, language, text string) bool {
	switch language {
	case "python":
		named := strings.HasPrefix(stem, "test_") || strings.HasSuffix(stem, "_test") || stem == "tests"
		return stem == "conftest" || named && containsAny(text, "def test", "TestCase)")
	case "javascript", "typescript", "tsx":
		return hasSuffix(stem, ".test", ".spec", ".test-d", ".cy", ".e2e-spec")
	case "ruby":
		return hasSuffix(stem, "_spec", "_test") && containsAny(text, "describe ", "describe(", "def test_", ` test "`)
	case "lua":
		return hasSuffix(stem, "_spec") && strings.Contains(text, "describe(")
	case "elixir":
		return hasSuffix(stem, "_test") && containsAny(text, ` test "`, "doctest ")
	case "rust":
		return (stem == "tests" || hasSuffix(stem, "_test", "_tests")) && containsAny(text, "#[test]", "::test]")
	case "c", "cpp":
		return hasSuffix(stem, "_test", "_tests", "_unittest", "-test", "Test", "Tests") && containsAny(text, "\nTEST", " main(")
	case "java", "kotlin", "csharp", "swift", "php":
		return hasSuffix(stem, "Test", "Tests") && containsAny(text, "@Test", "[Fact", "[Theory", "[Test", "func test", "function test")
	}
	return false
}

// isGenerated looks for the marks that generators leave in a name or in an opening comment.
func isGenerated(file, text string) bool {
	if hasSuffix(file, ".pb.go", "_pb2.py", "_pb2.pyi", "_pb2_grpc.py", ".pb.cc", ".pb.h", ".g.cs", ".Designer.cs", ".g.dart") ||
		containsAny(file, ".generated.", "__generated__/") {
		return true
	}
	const headLength = 1500
	for line := range strings.Lines(text[:min(len(text), headLength)]) {
		line = strings.ToLower(strings.TrimSpace(line))
		if line == "" || strings.HasPrefix(line, "<?") {
			continue
		}
		if !strings.ContainsAny(line[:1], `/*#-<;"`) {
			return false
		}
		if containsAny(line, "@generated", "<auto-generated") ||
			strings.Contains(line, "generated") && containsAny(line, "do not edit", "do not modify", "file is auto", "file was auto", "automatically generated by") {
			return true
		}
	}
	return false
}
