// Package text turns documents into a Corpus: sentences and words in flat
// arrays, each with its place in the source.
//
// An Analyzer scans a document once, splitting sentences and words together.
// The words then tell it the document's language, and what is known of each
// (stem, stop word, part of speech) is worked out once and kept in a Word.
// What is not the writer's opinion becomes an Aside, and is in no sentence.
package text

import (
	"sync"
	"sync/atomic"

	"github.com/chorus/chorus/internal/lang"
	"github.com/chorus/chorus/internal/matrix"
	"github.com/chorus/chorus/internal/parallel"
	"github.com/chorus/chorus/internal/text/markup"
)

// A Corpus is one group's documents. Word and term ids follow the order of
// first use, so they depend on the documents alone.
type Corpus struct {
	Documents []Document
	Sentences []Sentence
	// Tokens holds the word id of every token, sentence after sentence.
	// Contractions are expanded, and clause punctuation and emoji are tokens.
	Tokens []int32
	// Words is indexed by word id.
	Words []*Word
	// Asides are in the order of their documents.
	Asides []Aside
	// Workers is how many goroutines a pass over it may take: one, unless it is large.
	Workers int
	// Analyzer built it, and knows its words.
	Analyzer *Analyzer

	recalled sync.Map
}

// Recall returns what work gave when it was first called for a key, so that several steps can share a table of the corpus.
func (c *Corpus) Recall(key any, work func() any) any {
	value, known := c.recalled.Load(key)
	if !known {
		value, _ = c.recalled.LoadOrStore(key, work())
	}
	return value
}

// A Document is a run of a Corpus's sentences.
type Document struct {
	// Text is the source with its markup blanked out in place, so that byte
	// offsets are the same in both.
	Text     string
	Language Language
	// From and To bound its sentences.
	From, To int32
}

// A Span is a run of a Corpus's tokens.
type Span struct{ From, To int32 }

// A Sentence is a view of one sentence.
type Sentence struct {
	// Span bounds its tokens.
	Span
	Document int32
	// Start and End are its bytes in the document's text.
	Start, End int32
	// Length is the number of its words as a reader counts them.
	Length uint16
	Flags  Flags
}

// Flags say what is unusual about a sentence.
type Flags uint16

// The flags of a sentence.
const (
	// Truncated marks a sentence that a scraper cut short.
	Truncated Flags = 1 << iota
	// Garbled marks a sentence with mis-decoded characters.
	Garbled
	// Fragment marks a piece of a run of words too long to be one sentence.
	Fragment
	// Question marks a sentence that ends in a question mark.
	Question
	// Turn marks a dialogue turn, which opens with its speaker's name.
	Turn
	// UnderPros and UnderCons mark what follows a heading such as "Good:" or "Cons:".
	UnderPros
	UnderCons
	// SaysNothing marks such a sentence that is neither praise nor complaint: "Cons: nothing major".
	SaysNothing
)

// Language is an ISO 639-1 code. It is empty where the text gives no clue.
type Language = lang.Code

// English is the language of the built-in tables.
const English = lang.English

// Stem returns the stem of a lower-case word, or the word itself in a language that has no stemmer.
func Stem(word string, language Language) string { return lang.Stem(word, language) }

// A Word is what is known of one lower-case token in one language.
type Word struct {
	Text     string
	Stem     string
	Language Language
	Kind     Kind
	// Stop marks a word that carries no topic. Punctuation and emoji are stop
	// words, and so is "not".
	Stop bool
	// Unlisted marks an English word that the dictionary lacks.
	Unlisted bool

	memos [mostMemos]atomic.Uint32
}

// A Memo is a place in every Word for one fact that another package works
// out. Most groups are small, and without it they would spend most of their
// time looking the same words up again.
type Memo uint8

// mostMemos is as many as fit in a Word of 88 bytes.
const mostMemos = 9

var memosTaken atomic.Uint32

// NewMemo takes a free place, and is for package-level variables.
func NewMemo() Memo {
	taken := memosTaken.Add(1)
	if taken > mostMemos {
		panic("text: a Word has no room for another memo")
	}
	return Memo(taken - 1)
}

// Recall returns work(w), which must be below 1<<31, calling it only the first time.
func (w *Word) Recall(memo Memo, work func(*Word) uint32) uint32 {
	fact := w.memos[memo].Load()
	if fact == 0 {
		fact = work(w)<<1 | 1
		w.memos[memo].Store(fact)
	}
	return fact >> 1
}

// RecallWords is Recall for each word, by id. The words lie all over memory, so they
// are first fetched in a loop with no branch, in which the waits for them overlap.
func (c *Corpus) RecallWords(memo Memo, work func(*Word) uint32) []uint32 {
	facts := make([]uint32, len(c.Words))
	parallel.Chunks(len(facts), 4096, c.Workers, func(_, from, to int) {
		words, facts := c.Words[from:to], facts[from:to]
		for at, word := range words {
			facts[at] = word.memos[memo].Load()
		}
		for at, fact := range facts {
			if facts[at] = fact >> 1; fact == 0 {
				facts[at] = words[at].Recall(memo, work)
			}
		}
	})
	return facts
}

// Kind is the sort of a token.
type Kind uint8

// The kinds of token.
const (
	// Letters is a word, or a pair of characters in a script without spaces.
	Letters Kind = iota
	Number
	// Emoji includes emoticons such as ":)".
	Emoji
	// Punctuation is one of , ; : ( ) - ! ? and "...".
	Punctuation
)

// TokensOf returns the word ids in a span.
func (c *Corpus) TokensOf(span Span) []int32 { return c.Tokens[span.From:span.To] }

// PrefetchText starts to bring a sentence's text, if there is such a sentence, into the
// processor's cache. Documents are in the order of their hashes, so their texts lie all over memory.
func (c *Corpus) PrefetchText(sentence int) {
	if sentence < len(c.Sentences) {
		s := &c.Sentences[sentence]
		matrix.PrefetchString(c.Documents[s.Document].Text[s.Start:s.End])
	}
}

// Quote returns a sentence as its author wrote it, with white space and markup tidied.
func (c *Corpus) Quote(sentence int) string {
	s := c.Sentences[sentence]
	return markup.Tidy(c.Documents[s.Document].Text[s.Start:s.End])
}
