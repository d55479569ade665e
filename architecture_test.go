package chorus_test

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

// In the picture, a package stands for those in its folder too, and imports only from the rows below its own.
func TestArchitecturePageMatchesTheImports(t *testing.T) {
	page, err := os.ReadFile("docs/architecture.md")
	if err != nil {
		t.Fatal(err)
	}
	_, picture, _ := strings.Cut(string(page), "```layers")
	picture, _, _ = strings.Cut(picture, "```")
	rowOf := map[string]int{}
	for row, line := range strings.Split(picture, "\n") {
		_, names, _ := strings.Cut(line, "│")
		for name := range strings.FieldsSeq(names) {
			rowOf[name] = row
		}
	}
	imports := packageImports(t)
	for name := range rowOf {
		if _, exists := imports[name]; !exists {
			t.Errorf("the picture has %s, which is no package", name)
		}
	}
	for name, imported := range imports {
		row, drawn := rowOf[name]
		if !drawn {
			t.Errorf("add %s to the picture and the list in docs/architecture.md", name)
		}
		for other := range imported {
			if below, known := rowOf[other]; drawn && known && other != name && below <= row {
				t.Errorf("%s imports %s, which is not drawn below it", name, other)
			}
		}
	}
}

// packageImports leaves out tests, and the programs that are not part of the product.
func packageImports(t *testing.T) map[string]map[string]bool {
	const module = "github.com/chorus/chorus"
	nameOf := func(folder string) string {
		name, _, _ := strings.Cut(strings.TrimPrefix(folder, "internal/"), "/")
		if name == "." {
			return "chorus"
		}
		return name
	}
	imports := map[string]map[string]bool{}
	err := filepath.WalkDir(".", func(file string, entry fs.DirEntry, err error) error {
		switch file = filepath.ToSlash(file); {
		case err != nil:
			return err
		case entry.IsDir() && (file != "." && entry.Name()[0] == '.' || file == "training"):
			return fs.SkipDir
		case !strings.HasSuffix(file, ".go") || strings.HasSuffix(file, "_test.go"):
			return nil
		}
		parsed, err := parser.ParseFile(token.NewFileSet(), file, nil, parser.ImportsOnly)
		name := nameOf(path.Dir(file))
		if err != nil || parsed.Name.Name == "main" && name != "cmd" {
			return err
		}
		if imports[name] == nil {
			imports[name] = map[string]bool{}
		}
		for _, spec := range parsed.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value)
			if folder, own := strings.CutPrefix(imported, module); own {
				imports[name][nameOf(path.Clean("."+folder))] = true
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return imports
}
