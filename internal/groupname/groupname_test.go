package groupname

import (
	"strings"
	"testing"
)

func TestKey(t *testing.T) {
	// Each line is one product, and no two lines are.
	products := []string{
		"Kettle|kettle|KETTLE |\u00a0Kettle|Kettle\u200b|ｋｅｔｔｌｅ", "Oak Stool|oak  stool|Oak\tStool", "OakStool", "Echo Dot 3|ECHO  DOT 3", "iPhone|IPHONE|iphone",
		"καφές|ΚΑΦΈΣ", "Чайник2|чайник2", "| ",
		"aB3x|aB3x |ａＢ３ｘ", "Ab3X", "ab3x", "AB3X", "aBcD", "abcd",
	}
	lines := map[string]int{}
	for line, spellings := range products {
		for name := range strings.SplitSeq(spellings, "|") {
			if earlier, found := lines[Key(name)]; found && earlier != line {
				t.Errorf("%q is taken for %q", name, products[earlier])
			}
			lines[Key(name)] = line
		}
	}
	if len(lines) != len(products) {
		t.Errorf("%d products have the keys %v", len(products), lines)
	}
}

func TestCommonest(t *testing.T) {
	for names, want := range map[string]string{
		"kettle|Kettle|kettle": "kettle", "KETTLE |KETTLE|Kettle": "KETTLE", "KETTLE|kettle|Kettle": "Kettle", "Oak  Stool|Oak Stool": "Oak Stool", "kettle|KETTLE": "KETTLE",
	} {
		spellings := Spellings{}
		for name := range strings.SplitSeq(names, "|") {
			spellings.Add(name)
		}
		if got := spellings.Commonest(); got != want {
			t.Errorf("%s: got %q, want %q", names, got, want)
		}
	}
}
