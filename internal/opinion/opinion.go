// Package opinion holds what every count rests on. An [Annotation] says that a
// span of a sentence speaks of a theme or a point, with a [Polarity], and a
// [Tally] adds annotations up by document.
package opinion

import (
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/chorus/chorus/internal/text"
)

// Polarity is the side that a text takes.
type Polarity int8

// The first three have the sign of a score. Unknown is for text that cannot be
// read and has no rating, or is not judged yet.
const (
	Negative Polarity = iota - 1
	Neutral
	Positive
	Unknown
)

var polarityNames = [...]string{"negative", "neutral", "positive", ""}

// String returns "negative", "neutral" or "positive", or "" for Unknown.
func (p Polarity) String() string { return polarityNames[p-Negative] }

// PolarityNamed is the inverse of String. Any other name gives Unknown.
func PolarityNamed(name string) Polarity {
	p := Negative
	for p != Unknown && p.String() != name {
		p++
	}
	return p
}

// TakesSide reports whether p is Positive or Negative.
func (p Polarity) TakesSide() bool { return p == Positive || p == Negative }

// A Kind is a sort of codebook entry.
type Kind uint8

const (
	// Theme is a subject, such as "battery".
	Theme Kind = iota + 1
	// Point is a statement, such as "The battery runs out quickly".
	Point
)

// An ID identifies a codebook entry. It follows from the entry alone, so groups,
// batches and machines agree on it without conferring. No entry has the zero ID.
type ID uint64

// NewID returns the ID of the entry of a kind that key defines, in any case.
func NewID(kind Kind, key string) ID {
	return ID(xxh3.HashStringSeed(strings.ToLower(key), uint64(kind))&^kindBits) | ID(kind)
}

const kindBits = 3

// Kind returns the kind of the entry.
func (id ID) Kind() Kind { return Kind(id & kindBits) }

// An Annotation is one place where a sentence speaks of a codebook entry.
type Annotation struct {
	Entry ID
	text.Span
	Sentence int32
	// Score runs from -1 to 1. Like Polarity, it is towards the entry.
	Score    float32
	Polarity Polarity
}

// A Stance is one side of one entry, such as "battery, negative".
type Stance struct {
	Entry    ID
	Polarity Polarity
}

// Stance returns what the annotation says, without where.
func (a Annotation) Stance() Stance { return Stance{a.Entry, a.Polarity} }
