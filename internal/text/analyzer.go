package text

import (
	"context"
	"fmt"
	"math"
	"runtime"
	"slices"
	"strings"

	"github.com/chorus/chorus/internal/parallel"
)

const (
	// smallestShare is the least text, in bytes, worth a goroutine of its own.
	smallestShare = 48 << 10
	// largestLexicon bounds what a long-lived Analyzer remembers, in forms.
	largestLexicon = 150_000
)

// An Analyzer builds corpora. It is safe for concurrent use, and gets faster
// as it meets the same words again.
type Analyzer struct {
	extraStops map[string]bool
	// idle holds the readers that are not in use. A sync.Pool would forget
	// their words at every other collection.
	idle chan *reader
	// mostForms is the size at which a reader's lexicon is dropped.
	mostForms int
}

// NewAnalyzer returns an Analyzer that treats stopWords as stop words in every language.
func NewAnalyzer(stopWords ...string) *Analyzer {
	extraStops := map[string]bool{}
	for word := range strings.FieldsSeq(strings.ToLower(strings.Join(stopWords, " "))) {
		extraStops[word], extraStops[englishID.stem(word)] = true, true
	}
	return &Analyzer{extraStops, make(chan *reader, 2*runtime.GOMAXPROCS(0)), largestLexicon}
}

// RememberAtMost lowers the number of words that all readers together keep
// between calls. It must come before the first.
func (a *Analyzer) RememberAtMost(words int) { a.mostForms = min(a.mostForms, words/cap(a.idle)) }

func (a *Analyzer) borrow() *reader {
	select {
	case r := <-a.idle:
		return r
	default:
		return &reader{lexicon: newLexicon(a.extraStops)}
	}
}

func (a *Analyzer) giveBack(r *reader) {
	if len(r.forms) < a.mostForms && cap(r.tokens) < largestLexicon {
		select {
		case a.idle <- r:
		default:
		}
	}
}

// Analyze builds the corpus of texts, in their order, on up to workers goroutines.
func (a *Analyzer) Analyze(ctx context.Context, texts []string, workers int) (*Corpus, error) {
	size := totalLength(texts)
	if size > math.MaxInt32 {
		return nil, fmt.Errorf("a group holds %d MB of text, and the most that can be ranked at once is 2,047 MB", size>>20)
	}
	shares := max(1, min(workers, size/smallestShare))
	share := max(1, parallel.Count(len(texts), shares))
	parts := make([]*Corpus, max(1, parallel.Count(len(texts), share)))
	parts[0] = &Corpus{}
	parallel.Chunks(len(texts), share, workers, func(part, from, to int) {
		r := a.borrow()
		defer a.giveBack(r)
		room := texts[from:to]
		if part == 0 {
			room = texts // the other parts are appended to the first
		}
		parts[part] = newCorpus(room)
		r.read(ctx, parts[part], texts[from:to])
	})
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	parts[0].appendAll(parts[1:])
	return parts[0], nil
}

func totalLength(texts []string) (size int) {
	for _, text := range texts {
		size += len(text)
	}
	return size
}

// newCorpus makes room for the usual review text, so that the arrays seldom grow.
func newCorpus(texts []string) *Corpus {
	size := totalLength(texts)
	return &Corpus{
		Documents: make([]Document, 0, len(texts)),
		Sentences: make([]Sentence, 0, size/70+len(texts)/2+4),
		Tokens:    make([]int32, 0, size*2/9+8),
		Words:     make([]*Word, 0, min(size/8, 12*int(math.Sqrt(float64(size))))),
	}
}

// A reader adds scanned documents to a corpus.
type reader struct {
	scanner
	// wordIDs gives each word of the lexicon its id in the corpus, plus one.
	wordIDs []int32
	used    []int32
}

func (r *reader) read(ctx context.Context, corpus *Corpus, texts []string) {
	for index, text := range texts {
		if index%256 == 0 && ctx.Err() != nil {
			break
		}
		text = blankMarkup(text)
		r.scan(text)
		language := r.detectLanguage(r.tokens)
		corpus.appendDocument(Document{Text: text, Language: languages[language].code}, r.sentences)
		for at, form := range r.tokens {
			word := r.wordOf(form, language)
			if int(word) >= len(r.wordIDs) {
				r.wordIDs = append(r.wordIDs, make([]int32, int(word)+1-len(r.wordIDs))...)
			}
			if r.wordIDs[word] == 0 {
				corpus.Words, r.used = append(corpus.Words, r.words[word]), append(r.used, word)
				r.wordIDs[word] = int32(len(corpus.Words))
			}
			r.tokens[at] = r.wordIDs[word] - 1
		}
		corpus.Tokens = append(corpus.Tokens, r.tokens...)
	}
	for _, word := range r.used {
		r.wordIDs[word] = 0
	}
	r.used, r.text = r.used[:0], ""
}

// appendDocument adds a document whose tokens are about to be appended.
func (c *Corpus) appendDocument(document Document, sentences []Sentence) {
	document.From = int32(len(c.Sentences))
	c.appendSentences(sentences, int32(len(c.Documents)))
	document.To = int32(len(c.Sentences))
	c.Documents = append(c.Documents, document)
}

func (c *Corpus) appendSentences(sentences []Sentence, firstDocument int32) {
	firstToken := int32(len(c.Tokens))
	for _, sentence := range sentences {
		sentence.From += firstToken
		sentence.To += firstToken
		sentence.Document += firstDocument
		c.Sentences = append(c.Sentences, sentence)
	}
}

// appendAll joins parts on to c, with the ids that one reader would have given.
func (c *Corpus) appendAll(parts []*Corpus) {
	if len(parts) == 0 {
		return
	}
	type spelling struct {
		text     string
		language Language
	}
	ids := make(map[spelling]int32, len(c.Words))
	for id, word := range c.Words {
		ids[spelling{word.Text, word.Language}] = int32(id)
	}
	for _, part := range parts {
		renumbered := make([]int32, len(part.Words))
		for old, word := range part.Words {
			id, known := ids[spelling{word.Text, word.Language}]
			if !known {
				id = int32(len(c.Words))
				ids[spelling{word.Text, word.Language}], c.Words = id, append(c.Words, word)
			}
			renumbered[old] = id
		}
		firstSentence := int32(len(c.Sentences))
		c.appendSentences(part.Sentences, int32(len(c.Documents)))
		for _, document := range part.Documents {
			document.From += firstSentence
			document.To += firstSentence
			c.Documents = append(c.Documents, document)
		}
		c.Tokens = slices.Grow(c.Tokens, len(part.Tokens))
		for _, old := range part.Tokens {
			c.Tokens = append(c.Tokens, renumbered[old])
		}
	}
}
