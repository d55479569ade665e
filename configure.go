package chorus

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/chorus/chorus/internal/clean"
	"github.com/chorus/chorus/internal/engine"
	"github.com/chorus/chorus/internal/method"
	"github.com/chorus/chorus/internal/opinion"
	"github.com/chorus/chorus/internal/record"
	"github.com/chorus/chorus/internal/sentiment"
	"github.com/chorus/chorus/internal/text"
	"github.com/chorus/chorus/internal/theme"
)

// newEngine sets an engine up as valid options say.
func newEngine(o *Options) (*engine.Engine, error) {
	budget, analyzer := record.BudgetOf(int(min(o.Memory, math.MaxInt))), text.NewAnalyzer(o.StopWords...)
	analyzer.RememberAtMost(budget.Words)
	e := &engine.Engine{
		Budget: budget, SkipOverall: o.SkipOverall,
		Annotator: engine.Annotator{Analyzer: analyzer, Themes: *cmp.Or(o.Themes, new(defaultThemes)), Workers: o.Workers},
		Chooser: engine.Chooser{
			Method: engine.FindMethod(o.Method), Polarity: opinion.PolarityNamed(string(o.Polarity)),
			Writer:   engine.Writer{Generator: o.Models.Generator, Analyzer: analyzer},
			Evidence: o.Evidence, Causes: *cmp.Or(o.Causes, new(method.DefaultCauses)),
			Request: method.Input{
				Budget:     method.Budget{Sentences: o.Sentences, Words: o.Words, Ratio: o.Ratio},
				Similarity: o.Similarity, Params: o.params(), Workers: o.Workers, Embed: o.Models.embed,
			},
		},
	}
	if e.Annotator.Themes > 0 {
		e.Annotator.Points = *cmp.Or(o.Points, new(defaultPoints))
	}
	if err := cmp.Or(o.readKeywords(e), o.checkModels()); err != nil {
		return nil, err
	}
	if e.Annotator.CountsOpinions() || e.Chooser.Method.Sentiment || o.Polarity != "" {
		model, err := o.sentimentModel()
		if err != nil {
			return nil, err
		}
		e.Annotator.Judge, e.Chooser.Request.Sentiment = sentiment.Judge{Model: model}, model
	}
	return e, nil
}

// readKeywords turns Keywords, Theme and About into themes.
func (o *Options) readKeywords(e *engine.Engine) error {
	var c checker
	a := &e.Annotator
	named := func(t theme.Theme) int {
		return slices.IndexFunc(a.Named, func(other theme.Theme) bool { return other.ID() == t.ID() })
	}
	for _, name := range slices.Sorted(maps.Keys(o.Keywords)) {
		own := theme.WithKeywords(a.Analyzer, name, cmp.Or(strings.TrimSpace(o.Keywords[name]), name))
		c.require(own.Name != "" && len(own.Phrases) > 0, "keywords", "needs a name and words, as in delivery=shipping,courier; %q has none", name)
		if at := named(own); at >= 0 {
			a.Named[at].Phrases = append(a.Named[at].Phrases, own.Phrases...) // one name in two cases
		} else {
			a.Named = append(a.Named, own)
		}
	}
	if o.Theme != "" {
		a.Asked = []theme.Theme{theme.Called(a.Analyzer, o.Theme)}
		c.require(len(a.Asked[0].Phrases) > 0, "theme", "holds no word to look for")
	}
	if o.About != "" {
		about := theme.About(a.Analyzer, o.About)
		c.require(len(about.Phrases) > 0, "about", "holds no word to look for")
		if e.Chooser.About = theme.NewMatcher([]theme.Theme{about}); a.Themes > 0 && named(about) < 0 {
			a.Named = append(a.Named, about) // so that the focus has its counts
		}
	}
	return c.err
}

// params returns the options that tune the methods.
func (o *Options) params() method.Params {
	return method.Params{
		Damping: o.Damping, Tolerance: o.Tolerance, Threshold: o.Threshold, Alpha: o.Alpha, Beta: o.Beta,
		Terms: clean.Form(o.Terms), Spelling: o.Spelling, BlockNgrams: o.BlockNgrams,
		ECPE: method.ECPEParams{A: o.SentimentWeight, B: o.TopicWeight, Causes: o.Causes, Topics: o.Topics},
	}
}
