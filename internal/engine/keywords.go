package engine

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/chorus/chorus/internal/coder"
	"github.com/chorus/chorus/internal/option"
	"github.com/chorus/chorus/internal/theme"
)

// NameThemes gives the engine the user's themes: those of keywords, one that is asked for by name, and a focus.
func (e *Engine) NameThemes(keywords map[string]string, asked, focus string) (c option.Checker) {
	a := &e.Annotator
	named := func(t theme.Theme) int {
		return slices.IndexFunc(a.Named, func(other theme.Theme) bool { return other.ID() == t.ID() })
	}
	for _, name := range slices.Sorted(maps.Keys(keywords)) {
		own := theme.WithKeywords(a.Analyzer, name, cmp.Or(strings.TrimSpace(keywords[name]), name))
		c.Require(own.Name != "" && len(own.Phrases) > 0, "keywords", "needs a name and words, as in delivery=shipping,courier; %q has none", name)
		if at := named(own); at >= 0 {
			a.Named[at].Phrases = append(a.Named[at].Phrases, own.Phrases...) // one name in two cases
		} else {
			a.Named = append(a.Named, own)
		}
	}
	if asked != "" {
		a.Asked = []theme.Theme{theme.Called(a.Analyzer, asked)}
		c.Require(len(a.Asked[0].Phrases) > 0, "theme", "holds no word to look for")
	}
	if focus != "" {
		about := theme.Theme{Name: focus}
		question := coder.NewQuestion(focus, about.ID(), a.Analyzer)
		c.Require(question != nil, "about", "holds no word to look for")
		if e.Chooser.About, a.focus = question, about.ID(); a.Themes > 0 && named(about) < 0 {
			a.Named, a.question = append(a.Named, about), question // so that the focus has its counts
		}
	}
	return c
}
