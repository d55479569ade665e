package main

import (
	"io/fs"
	"math/rand/v2"
	"strings"

	"github.com/chorus/chorus/internal/text"
)

// A grammar is named lists of choices. In its files "= name" opens a list,
// bars and line ends part the choices, "{name}" stands for a choice from
// another list, and "~" for nothing.
type grammar map[string][]string

func readGrammar(files fs.FS, pattern string) (grammar, error) {
	paths, err := fs.Glob(files, pattern)
	if err != nil {
		return nil, err
	}
	g := grammar{}
	for _, path := range paths {
		file, err := fs.ReadFile(files, path)
		if err != nil {
			return nil, err
		}
		g.read(string(file))
	}
	return g, nil
}

func (g grammar) read(file string) {
	var list string
	for line := range strings.Lines(file) {
		line = strings.TrimSpace(line)
		if name, opens := strings.CutPrefix(line, "= "); opens {
			list = name
		} else if line != "" && line[0] != '#' {
			g[list] = append(g[list], strings.Split(strings.ReplaceAll(line, "~", ""), "|")...)
		}
	}
}

// expand returns a text drawn from a list. A test checks that each list exists.
func (g grammar) expand(list string, random *rand.Rand) string {
	return g.fill("{"+list+"}", random)
}

// fill replaces each list that a pattern names with a choice from it.
func (g grammar) fill(pattern string, random *rand.Rand) string {
	for {
		before, rest, found := strings.Cut(pattern, "{")
		if !found {
			return strings.Join(strings.Fields(pattern), " ")
		}
		name, after, _ := strings.Cut(rest, "}")
		pattern = before + g[name][random.IntN(len(g[name]))] + after
	}
}

// drawsOfPattern keeps a side with few patterns from being learned by heart.
const drawsOfPattern = 30

// opinions makes up to n sentences of each side, and shows every opinion word, where drawing at random would miss some.
func (g grammar) opinions(n int, language text.Language) (examples []example) {
	random := rand.New(rand.NewPCG(1, 0))
	for _, side := range sideNames {
		for range min(n, drawsOfPattern*len(g[side])) {
			examples = append(examples, example{Source: "patterns", Language: language, Text: g.expand(side, random), Side: side})
		}
		for _, pattern := range g["drill_"+side] {
			before, rest, _ := strings.Cut(pattern, "{each ")
			name, after, _ := strings.Cut(rest, "}")
			for _, word := range g[name] {
				examples = append(examples, example{Source: "patterns", Language: language, Text: g.fill(before+word+after, random), Side: side})
			}
		}
	}
	return examples
}

// feelings makes n sentences of each emotion, and n of none.
func (g grammar) feelings(n int) (examples []example) {
	random := rand.New(rand.NewPCG(2, 0))
	for range n {
		examples = append(examples, example{Source: "feelings", Language: "en", Text: g.expand("no_emotion", random), Emotions: []string{}})
		for _, emotion := range emotionNames {
			examples = append(examples, example{Source: "feelings", Language: "en", Text: g.expand(emotion, random), Emotions: []string{emotion}})
		}
	}
	return examples
}
