package coder

import "github.com/chorus/chorus/internal/matrix"

// Signals are numbers that tell of one clause and one statement, or else their weights. The first is always 1.
type Signals [16]float32

func (s *Signals) dot(weights *Signals) float32 { return matrix.Dot(s[:], weights[:]) }

// The signals of a statement's words.
const (
	_ = iota
	// nearMeaning and nearFilters are the cosines of their meanings, and of what the classifier's filters saw in them.
	nearMeaning
	nearFilters
	// catalogued is how well the catalogue knows the statement. The clause may be likely to make one of
	// the entries near it, or have high log-odds of their blend, or be likely to make another.
	catalogued
	makesEntry
	blendOdds
	makesOther
	// These are the shares of the statement's words, or of words near them, that the clause has, and that
	// its review has; the clause's best share of a part of the statement; and whether it has what is said of
	// a subject that its review has.
	wordsInClause
	wordsInReview
	wordsOfPart
	saidOfSubject
	// These say how far the sentence, and the rating, take the statement's side.
	sentenceSide
	ratingSide
	// reviewLength is the fourth root of its tokens, and translated is 1 if it is in another language than the statement.
	reviewLength
	translated
)

// The signals of a statement's examples. Most are scaled by trust, which grows with their number.
const (
	_ = iota
	namedOdds
	trust
	trustedOdds
	// examplesOdds is their mean log-odds by the words alone, and examplesAlike the length of their mean meaning.
	examplesOdds
	examplesAlike
	// nearExamples is the cosine with that mean, and nearestExample that of the filters with the nearest.
	nearExamples
	nearestExample
)

// Weights turn signals into log-odds, by a statement's words and then with its examples. training/codebook fits them.
type Weights struct{ Named, Taught Signals }

// A Verdict is what one statement made of one clause.
type Verdict struct {
	Point, Statement int
	Sentence         int32
	// Taught is all zeros for a statement without examples.
	Named, Taught Signals
	// ByWords is the log-odds without the examples.
	ByWords, Logit float32
}
