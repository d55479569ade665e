package chorus

import (
	"cmp"
	"math"

	"github.com/chorus/chorus/internal/clean"
	"github.com/chorus/chorus/internal/coder"
	"github.com/chorus/chorus/internal/engine"
	"github.com/chorus/chorus/internal/method"
	"github.com/chorus/chorus/internal/opinion"
	"github.com/chorus/chorus/internal/record"
	"github.com/chorus/chorus/internal/sentiment"
	"github.com/chorus/chorus/internal/text"
	"github.com/chorus/chorus/internal/writeup"
)

// newEngine sets an engine up as valid options say.
func newEngine(o *Options) (*engine.Engine, error) {
	budget, analyzer := record.BudgetOf(int(min(o.Memory, math.MaxInt))), text.NewAnalyzer(o.StopWords...)
	analyzer.RememberAtMost(budget.Words)
	e := &engine.Engine{
		Budget: budget, SkipOverall: o.SkipOverall,
		Annotator: engine.Annotator{Analyzer: analyzer, Themes: *cmp.Or(o.Themes, new(defaultThemes)), Workers: o.Workers},
		Chooser: engine.Chooser{
			Method: writeup.FindMethod(o.Method), Polarity: opinion.PolarityNamed(string(o.Polarity)),
			Writer:   writeup.Writer{Generator: o.Models.Generator, Analyzer: analyzer},
			Evidence: o.Evidence || o.Browsable, Brief: !o.Evidence, Causes: *cmp.Or(o.Causes, new(method.DefaultCauses)),
			Request: method.Input{
				Budget: o.length(), Similarity: o.Similarity, Params: o.params(), Workers: o.Workers, Embed: o.Models.embed,
			},
		},
	}
	if o.Browsable {
		e.Annotator.Hidden = 2 * defaultThemes
	}
	if e.Annotator.Themes > 0 {
		e.Annotator.Points = *cmp.Or(o.Points, new(defaultPoints))
	}
	if o.Codebook != nil {
		e.Annotator.Coder = coder.New(o.Codebook, analyzer)
	}
	e.Annotator.Reader = o.Models.Reader.forEngine(o.Codebook)
	if err := cmp.Or(errorOf(e.NameThemes(o.Keywords, o.Theme, o.About)), o.checkModels()); err != nil {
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

func (o *Options) length() method.Budget {
	return method.Budget{Sentences: o.Sentences, Words: o.Words, Ratio: o.Ratio}
}

// params returns the options that tune the methods.
func (o *Options) params() method.Params {
	return method.Params{
		Damping: o.Damping, Tolerance: o.Tolerance, Threshold: o.Threshold, Alpha: o.Alpha, Beta: o.Beta,
		Terms: clean.Form(o.Terms), Spelling: o.Spelling, BlockNgrams: o.BlockNgrams,
		ECPE: method.ECPEParams{A: o.SentimentWeight, B: o.TopicWeight, Causes: o.Causes, Topics: o.Topics},
	}
}
