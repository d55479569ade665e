package sentiment

import (
	"slices"

	"github.com/chorus/chorus/internal/model"
	"github.com/chorus/chorus/internal/opinion"
	"github.com/chorus/chorus/internal/text"
)

// An adapter moves only the tones of a Network's pieces. A small set would undo
// what the shared parameters know of negation, facts and emotions.
type adapter struct {
	learner  *model.Learner
	spelling *model.Spelling
	batch    []model.Lesson
}

// pupil is nil for a language whose pieces the network may lack. Texts too short to show their language are no such reason.
func (n *Network) pupil(corpus *text.Corpus, languages []text.Language) pupil {
	named := slices.DeleteFunc(slices.Clone(languages), func(language text.Language) bool { return language == "" })
	if len(named) == 0 || slices.ContainsFunc(named, func(language text.Language) bool { return !n.Reads(language) }) {
		return nil
	}
	learner := model.NewLearner(n.model)
	learner.ToneRate = 0.15
	return &adapter{learner: learner, spelling: n.model.Spell(corpus)}
}

func (a *adapter) study(l *lesson) {
	taught := model.Lesson{Weight: 1, Rated: l.kind == Rated, Prior: l.prior}
	taught.Sides[l.Side()-opinion.Negative] = 1
	for i, span := range l.spans {
		if i > 0 {
			taught.Pieces = append(taught.Pieces, model.Boundary)
		}
		if taught.Pieces, _ = a.spelling.Append(taught.Pieces, nil, span); span.From == span.To {
			taught.Pieces = append(taught.Pieces, model.Unknown)
		}
	}
	a.batch = append(a.batch, taught)
}

func (a *adapter) step(pace float32) {
	a.learner.Learn(a.batch, pace)
	a.batch = a.batch[:0]
}

func (a *adapter) finish([]text.Language) Trained { return &Network{a.learner.Model()} }
