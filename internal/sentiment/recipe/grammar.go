package main

import (
	"embed"
	"io/fs"
	"math/rand/v2"
	"strings"
	"unicode"

	"github.com/chorus/chorus/internal/opinion"
	"github.com/chorus/chorus/internal/sentiment"
)

//go:embed madeup
var madeUpFiles embed.FS

// bandFacts is the list that is kept from training.
const bandFacts = "unseen_facts"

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

// opinions makes n positive sentences, n negative ones and half as many neutral.
func (g grammar) opinions(n int) (examples []sentiment.Example) {
	random := rand.New(rand.NewPCG(1, 0))
	for range n / 2 {
		for _, side := range []opinion.Polarity{opinion.Positive, opinion.Negative, opinion.Neutral, opinion.Positive, opinion.Negative} {
			examples = append(examples, sentiment.Example{Text: g.expand(side.String(), random), Value: float32(side)})
		}
	}
	return examples
}

// written returns every sentence that was written out whole.
func (g grammar) written() (examples []sentiment.Example) {
	random := rand.New(rand.NewPCG(3, 0))
	for side := opinion.Negative; side <= opinion.Positive; side++ {
		for _, pattern := range g["written_"+side.String()] {
			examples = append(examples, sentiment.Example{Text: g.fill(pattern, random), Value: float32(side)})
		}
	}
	return examples
}

// drills shows every opinion word, where drawing at random would miss some.
func (g grammar) drills() (examples []sentiment.Example) {
	random := rand.New(rand.NewPCG(4, 0))
	for _, side := range []opinion.Polarity{opinion.Negative, opinion.Positive} {
		for _, pattern := range g["drill_"+side.String()] {
			before, rest, _ := strings.Cut(pattern, "{each ")
			name, after, _ := strings.Cut(rest, "}")
			for _, word := range g[name] {
				examples = append(examples, sentiment.Example{Text: g.fill(before+word+after, random), Value: float32(side)})
			}
		}
	}
	return examples
}

// feelings makes n sentences of each emotion, and n of none.
func (g grammar) feelings(n int) (examples []sentiment.Example) {
	random := rand.New(rand.NewPCG(2, 0))
	for range n {
		examples = append(examples, sentiment.Example{Text: g.expand("no_emotion", random)})
		for emotion := sentiment.Joy; emotion <= sentiment.Worry; emotion++ {
			examples = append(examples, sentiment.Example{Text: g.expand(emotion.String(), random), Emotions: []sentiment.Emotion{emotion}})
		}
	}
	return examples
}

// words returns the set of the words in some lists, in lower case.
func (g grammar) words(lists ...string) map[string]bool {
	words := map[string]bool{}
	for _, list := range lists {
		for word := range strings.FieldsFuncSeq(strings.ToLower(strings.Join(g[list], " ")), func(r rune) bool { return !unicode.IsLetter(r) }) {
			words[word] = true
		}
	}
	return words
}

// facts returns the sentences that the neutral band is set on.
func (g grammar) facts() (facts []sentiment.Example) {
	for _, fact := range g[bandFacts] {
		facts = append(facts, sentiment.Example{Text: fact})
	}
	return facts
}
