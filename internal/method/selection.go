package method

import (
	"iter"
	"math"
	"strings"

	"github.com/chorus/chorus/internal/text"
)

// defaultSentences is the length of a summary under the zero Budget.
const defaultSentences = 5

// A Budget is the length of a summary. Every limit that is not zero holds.
type Budget struct {
	Sentences int
	// Words is a ceiling, passed only when no sentence at all fits under it.
	Words int
	// Ratio is a share of the sentences that may be chosen.
	Ratio float64
}

// MaxSentences returns the most sentences to choose out of n.
func (b Budget) MaxSentences(n int) int {
	if b == (Budget{}) {
		b.Sentences = defaultSentences
	}
	limit := n
	if b.Sentences > 0 {
		limit = min(limit, b.Sentences)
	}
	if b.Ratio > 0 {
		limit = min(limit, max(1, int(math.Round(b.Ratio*float64(n)))))
	}
	return limit
}

// A selection is a summary in the making. It keeps to the budget, and never
// takes the same sentence twice.
type selection struct {
	in     *Input
	chosen []int
	// maxSentences and wordsLeft are the budget.
	maxSentences, wordsLeft int
	// taken holds the wording of each chosen sentence, and ngrams their runs of words.
	taken, ngrams map[string]bool
}

func (in *Input) allowedCount() (allowed int) {
	for sentence := range in.Corpus.Sentences {
		if in.allows(sentence) {
			allowed++
		}
	}
	return allowed
}

func (in *Input) newSelection() *selection {
	s := &selection{
		in: in, maxSentences: in.Budget.MaxSentences(in.allowedCount()), wordsLeft: math.MaxInt,
		taken: map[string]bool{}, ngrams: map[string]bool{},
	}
	if in.Budget.Words > 0 {
		s.wordsLeft = in.Budget.Words
	}
	return s
}

func (s *selection) full() bool { return len(s.chosen) >= s.maxSentences || s.wordsLeft <= 0 }

func (s *selection) fits(sentence int) bool {
	return int(s.in.Corpus.Sentences[sentence].Length) <= s.wordsLeft
}

// repeats reports whether a sentence differs from a chosen one only in case and punctuation.
func (s *selection) repeats(sentence int) bool { return s.taken[wording(s.in.Corpus, sentence)] }

// blocked reports whether a sentence shares an n-gram with a chosen one.
func (s *selection) blocked(sentence int) bool {
	for ngram := range s.ngramsOf(sentence) {
		if s.ngrams[ngram] {
			return true
		}
	}
	return false
}

// offer takes a sentence if nothing speaks against it.
func (s *selection) offer(sentence int) {
	if !s.full() && s.in.allows(sentence) && s.fits(sentence) && !s.repeats(sentence) && !s.blocked(sentence) {
		s.take(sentence)
	}
}

func (s *selection) take(sentence int) {
	s.chosen = append(s.chosen, sentence)
	s.wordsLeft -= int(s.in.Corpus.Sentences[sentence].Length)
	s.taken[wording(s.in.Corpus, sentence)] = true
	for ngram := range s.ngramsOf(sentence) {
		s.ngrams[ngram] = true
	}
}

// patience is how many sentences may be passed over as too long. Without it a
// summary's last few words would go to a scrap from the bottom of the ranking.
const patience = 10

// fill completes the summary from allowed sentences, best first.
func (s *selection) fill(ranking iter.Seq[int]) {
	if len(s.chosen) > 0 && s.full() {
		return
	}
	tooLong := 0
	for sentence := range ranking {
		if len(s.chosen) > 0 && !s.fits(sentence) {
			tooLong++
		}
		if s.offer(sentence); s.full() || tooLong == patience {
			return
		}
	}
	// A ceiling on words gives way rather than leave the summary empty, and
	// blocking rather than leave it short of its sentences.
	if len(s.chosen) > 0 && (s.in.Budget.Words > 0 || s.in.Params.BlockNgrams == 0) {
		return
	}
	for sentence := range ranking {
		if s.full() {
			return
		}
		if !s.repeats(sentence) {
			s.take(sentence)
		}
	}
}

func (s *selection) ngramsOf(sentence int) iter.Seq[string] {
	return func(yield func(string) bool) {
		size := s.in.Params.BlockNgrams
		if size == 0 {
			return
		}
		for words := wordsOf(s.in.Corpus, sentence); len(words) >= size && yield(strings.Join(words[:size], " ")); {
			words = words[1:]
		}
	}
}

// wording is the same for sentences that differ only in case and punctuation.
func wording(corpus *text.Corpus, sentence int) string {
	words := make([]byte, 0, 256)
	for _, id := range corpus.TokensOf(corpus.Sentences[sentence].Span) {
		if word := corpus.Words[id]; word.Kind != text.Punctuation {
			words = append(append(words, word.Text...), ' ')
		}
	}
	return string(words)
}

func wordsOf(corpus *text.Corpus, sentence int) []string {
	tokens := corpus.TokensOf(corpus.Sentences[sentence].Span)
	words := make([]string, 0, len(tokens))
	for _, id := range tokens {
		if word := corpus.Words[id]; word.Kind != text.Punctuation {
			words = append(words, word.Text)
		}
	}
	return words
}
