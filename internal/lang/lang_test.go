package lang

import (
	"io/fs"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/unicode/norm"
)

func TestListEndsAtTheNextName(t *testing.T) {
	files.Store("data/xx/test.txt", "# About.\n[one]\na b\n\n# c\nd, e f\n[two]\ng\n")
	one := List{"test", "one"}
	for want, got := range map[string][]string{
		"a b|d, e f": slices.Collect(one.Lines("xx")),
		"a|b|d,|e|f": slices.Collect(one.Words("xx")),
		"a b|d|e f":  slices.Collect(one.Phrases("xx")),
		"g":          slices.Collect(List{"test", "two"}.Words("xx")),
		"":           slices.Concat(slices.Collect(one.Words("yy")), slices.Collect(List{"test", "three"}.Words("xx"))),
	} {
		if strings.Join(got, "|") != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestSetJoinsLanguages(t *testing.T) {
	if isStop := Set(List{"stop", "words"}.Words); !isStop("the") || !isStop("und") || isStop("battery") {
		t.Error("the stop words of English and German are not one set")
	}
}

func TestFilesAreWellFormed(t *testing.T) {
	paths, _ := fs.Glob(data, "data/*/*")
	for _, path := range paths {
		bytes, _ := data.ReadFile(path)
		if text := string(bytes); !norm.NFC.IsNormalString(text) || strings.Contains(text, "\r") || !strings.HasSuffix(text, "\n") {
			t.Errorf("%s is not in form NFC, with plain line ends", path)
		}
		names := map[string]bool{}
		for line := range strings.Lines(string(bytes)) {
			switch {
			case line[0] == '[' && (names[line] || !strings.HasSuffix(line, "]\n")):
				t.Errorf("%s: the name %q is repeated or malformed", path, line)
			case line[0] == '[':
				names[line] = true
			case len(names) == 0 && line[0] != '#' && line != "\n":
				t.Errorf("%s: %q is in no list", path, line)
			}
		}
	}
}
