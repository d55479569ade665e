package chorus

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/chorus/chorus/internal/theme"
)

// readKeywords turns Options.Keywords, Theme and About into themes.
func (s *Summarizer) readKeywords() error {
	var c checker
	for _, name := range slices.Sorted(maps.Keys(s.opts.Keywords)) {
		own := theme.WithKeywords(s.analyzer, name, cmp.Or(strings.TrimSpace(s.opts.Keywords[name]), name))
		c.require(own.Name != "" && len(own.Phrases) > 0, "keywords", "needs a name and words, as in delivery=shipping,courier; %q has none", name)
		s.named = append(s.named, own)
	}
	if s.opts.Theme != "" {
		asked := theme.Called(s.analyzer, s.opts.Theme)
		c.require(len(asked.Phrases) > 0, "theme", "holds no word to look for")
		s.asked = []theme.Theme{asked}
	}
	if s.opts.About != "" {
		about := theme.About(s.analyzer, s.opts.About)
		c.require(len(about.Phrases) > 0, "about", "holds no word to look for")
		s.about = theme.NewMatcher([]theme.Theme{about})
		if _, taken := s.opts.Keywords[about.Name]; s.themes > 0 && !taken {
			s.named = append(s.named, about) // so that the focus has its counts
		}
	}
	return c.err
}
