package main

import (
	"embed"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"strings"

	"github.com/chorus/chorus/internal/sentiment"
)

//go:embed madeup
var madeUpFiles embed.FS

// A grammar is named lists of choices. In its files "= name" opens a list,
// bars and line ends part the choices, "{name}" stands for a choice from
// another list, and "~" for nothing.
type grammar map[string][]string

func readGrammar(files fs.FS) (grammar, error) {
	paths, err := fs.Glob(files, "madeup/*.txt")
	if err != nil {
		return nil, err
	}
	g := grammar{}
	for _, path := range paths {
		file, err := fs.ReadFile(files, path)
		if err != nil {
			return nil, err
		}
		var list string
		for line := range strings.Lines(string(file)) {
			line = strings.TrimSpace(line)
			if name, opens := strings.CutPrefix(line, "= "); opens {
				list = name
			} else if line != "" && line[0] != '#' {
				g[list] = append(g[list], strings.Split(strings.ReplaceAll(line, "~", ""), "|")...)
			}
		}
	}
	return g, nil
}

func (g grammar) expand(pattern string, random *rand.Rand) (string, error) {
	for {
		before, rest, found := strings.Cut(pattern, "{")
		if !found {
			return strings.Join(strings.Fields(pattern), " "), nil
		}
		name, after, _ := strings.Cut(rest, "}")
		if len(g[name]) == 0 {
			return "", fmt.Errorf("the made-up data has no list %q", name)
		}
		pattern = before + g[name][random.IntN(len(g[name]))] + after
	}
}

// madeUp draws n positive sentences, n negative ones and half as many neutral.
func madeUp(n int) ([]sentiment.Example, error) {
	g, err := readGrammar(madeUpFiles)
	if err != nil {
		return nil, err
	}
	random := rand.New(rand.NewPCG(1, 0))
	sides := []sentiment.Polarity{sentiment.Positive, sentiment.Negative, sentiment.Neutral, sentiment.Positive, sentiment.Negative}
	examples := make([]sentiment.Example, n/2*len(sides))
	for i := range examples {
		side := sides[i%len(sides)]
		examples[i].Value = float32(side)
		if examples[i].Text, err = g.expand("{"+side.String()+"}", random); err != nil {
			return nil, err
		}
	}
	return examples, nil
}
