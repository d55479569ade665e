package coder

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/chorus/chorus/codebook"
	"github.com/chorus/chorus/internal/matrix"
	"github.com/chorus/chorus/internal/model"
	"github.com/chorus/chorus/internal/opinion"
	"github.com/chorus/chorus/internal/point"
	"github.com/chorus/chorus/internal/text"
)

// A statement is one thing that a point means.
type statement struct {
	side opinion.Polarity
	// listed is the catalogue's entry that it is, or -1. Of the rest, only its meaning and lesson are then set.
	listed int
	// doubt is taken from its log-odds.
	doubt    float32
	language text.Language
	meaning  model.Meaning
	filters  [matrix.Filters]float32
	// kinship says of each of the catalogue's entries how near it is to the statement, and foreign how far its family is.
	kinship, foreign []float32
	catalogued       float32
	// blend is the mean of the nearest entries' weights, and then of their biases.
	blend [point.Features + 1]float32
	// terms are those of the whole statement, and parts those of each part, as in "slow or unhelpful support".
	terms []weighed
	parts [][]weighed
	// lesson is nil without examples.
	lesson *lesson
}

// statementsOf returns those that a point's own words make.
func (b *book) statementsOf(p codebook.Point, side opinion.Polarity, analyzer *text.Analyzer) (statements []*statement) {
	catalogue := point.BuiltinCatalogue()
	var worded []string
	for _, means := range p.Means {
		if entry, listed := catalogue.Index[means]; listed && catalogue.Entries[entry].Polarity == side {
			statements = append(statements, &statement{side: side, listed: entry, meaning: *point.Typical(entry)})
		} else if strings.Contains(means, " ") {
			worded = append(worded, means)
		} else {
			worded = append(worded, strings.ReplaceAll(means, "-", " ")) // the id of an entry that this release lacks
		}
	}
	if len(p.Means) == 0 {
		worded = []string{p.Name}
	}
	if worded == nil {
		return statements
	}
	corpus := analyze(analyzer, worded)
	r := point.NewReviews(corpus, nil, nil)
	for _, d := range corpus.Documents {
		if d.From < d.To {
			statements = append(statements, b.newStatement(r, text.Span{From: corpus.Sentences[d.From].From, To: corpus.Sentences[d.To-1].To}, side))
		}
	}
	return statements
}

func (b *book) newStatement(r *point.Reviews, span text.Span, side opinion.Polarity) *statement {
	whole := &point.Clause{Span: span}
	r.Encode(whole)
	s := &statement{side: side, listed: -1, meaning: whole.Meaning, filters: unitFilters(whole), terms: b.lexicon.termsOf(r.Corpus(), span, 0)}
	s.language = cmp.Or(r.Corpus().Words[r.Corpus().Tokens[span.From]].Language, text.English)
	fits := fitsOf(whole, side)
	s.kinship = make([]float32, len(fits))
	s.admit(fits)
	for _, part := range partsOf(r.Corpus(), span) {
		// A part of one word must not count for as much as a whole statement.
		s.parts = append(s.parts, b.lexicon.termsOf(r.Corpus(), part, 1))
		if part != span {
			clause := &point.Clause{Span: part}
			r.Encode(clause)
			own := fitsOf(clause, side)
			for entry := range own {
				own[entry] = (own[entry] + fits[entry]) / 2
			}
			s.admit(own)
		}
	}
	s.settleKin()
	return s
}

// fitsOf says how well each entry of the catalogue fits a text, by the classifier and by meaning.
func fitsOf(c *point.Clause, side opinion.Polarity) []float32 {
	const perLogit, lowest, highest, perCosine, otherSide = 0.9, -8, 3, 13, -100
	entries := point.BuiltinCatalogue().Entries
	fits := slices.Repeat([]float32{otherSide}, len(entries))
	for entry := range entries {
		if entries[entry].Polarity == side {
			logit := min(max(point.Logit(entry, &c.Features), lowest), highest)
			fits[entry] = float32(perLogit*logit) + float32(perCosine*point.Typical(entry).Dot(&c.Meaning))
		}
	}
	return fits
}

// admit makes kin of the entries that fit best, and closer kin the better that is.
func (s *statement) admit(fits []float32) {
	const noFit, fullFit, weakest, strongest, steepness = 2, 10, 0.1, 1.3, 0.6
	best := slices.Max(fits)
	strength := min(max((best-noFit)/(fullFit-noFit), weakest), strongest)
	for entry, fit := range fits {
		s.kinship[entry] = max(s.kinship[entry], strength*point.Exp(steepness*(fit-best)))
	}
}

// settleKin works out what follows from kinship.
func (s *statement) settleKin() {
	const leastBlended = 0.05
	entries := point.BuiltinCatalogue().Entries
	s.catalogued, s.foreign = slices.Max(s.kinship), make([]float32, len(entries))
	family, total := make([]float32, len(entries)), float32(0)
	for entry, kinship := range s.kinship {
		family[entries[entry].Parent] = max(family[entries[entry].Parent], kinship)
		if kinship > leastBlended*s.catalogued {
			head, weight := point.Head(entry), float32(kinship*kinship)
			matrix.AddScaled(s.blend[:point.Features], weight, head[:point.Features])
			s.blend[point.Features], total = s.blend[point.Features]+float32(weight*head[point.Features]), total+weight
		}
	}
	for index := range s.blend {
		s.blend[index] /= total
	}
	for entry := range entries {
		if entries[entry].Polarity == s.side {
			s.foreign[entry] = 1 - min(1, family[entries[entry].Parent])
		}
	}
}

func unitFilters(c *point.Clause) (unit [matrix.Filters]float32) {
	filters := c.Features[:matrix.Filters]
	matrix.Scale(unit[:], 1/max(sqrt(matrix.Dot(filters, filters)), 1e-9), filters)
	return unit
}

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

// MostTaken is the most that examples take from the log-odds of a statement's words.
const MostTaken = 1.5

// judge sets a Verdict on the clause that a reader is at, which may take the statement's side.
func (s *statement) judge(v *Verdict, at *reader, weights *Weights) {
	if s.listed >= 0 {
		v.ByWords = listedOdds(at.clause, s.listed)
	} else {
		s.signal(&v.Named, at)
		v.ByWords = v.Named.dot(&weights.Named) - s.doubt
	}
	if v.Logit, v.Taught = v.ByWords, (Signals{}); s.lesson != nil {
		s.lesson.signal(&v.Taught, at, v.ByWords)
		// Examples may take away only doubtful cases, and none of the catalogue's.
		if v.Logit = max(v.ByWords-MostTaken, v.Taught.dot(&weights.Taught)); s.listed >= 0 {
			v.Logit = max(v.Logit, v.ByWords)
		}
	}
}

// listedOdds are the classifier's, as discovery would most often weigh them.
func listedOdds(c *point.Clause, entry int) float32 {
	const unguessed, forGrave = -4, 1.6
	for _, odds := range c.Odds {
		if int(odds.Output) == entry {
			if point.BuiltinCatalogue().Entries[entry].Grave {
				return odds.Logit - forGrave
			}
			return odds.Logit
		}
	}
	return unguessed
}

func (s *statement) signal(signals *Signals, at *reader) {
	c := at.clause
	*signals = Signals{
		0: 1, nearMeaning: s.meaning.Dot(&c.Meaning), nearFilters: matrix.Dot(s.filters[:], at.filters[:]),
		catalogued: s.catalogued, blendOdds: matrix.Dot(s.blend[:point.Features], c.Features[:]) + s.blend[point.Features],
		sentenceSide: float32(s.side) * c.Sentiment, ratingSide: float32(s.side) * c.Rating,
	}
	if signals[reviewLength] = at.length; at.language != s.language {
		signals[translated] = 1
	}
	for _, likely := range at.likely {
		signals[makesEntry] = max(signals[makesEntry], likely.root*s.kinship[likely.entry])
		signals[makesOther] = max(signals[makesOther], likely.chance*s.foreign[likely.entry])
	}
	var said, subject float32
	for _, t := range s.terms {
		inClause, inReview := at.inClause[t.term], at.inReview[t.term]
		signals[wordsInClause] += float32(t.weight * inClause)
		signals[wordsInReview] += float32(t.weight * inReview)
		said, subject = max(said, inClause*(1-t.noun)), max(subject, inReview*t.noun)
	}
	if signals[wordsInClause] == 0 {
		return
	}
	signals[saidOfSubject] = said * subject
	for _, part := range s.parts {
		var share float32
		for _, t := range part {
			share += float32(t.weight * at.inClause[t.term])
		}
		signals[wordsOfPart] = max(signals[wordsOfPart], share)
	}
}
