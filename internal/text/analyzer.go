package text

import (
	"context"
	"fmt"
	"iter"
	"math"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/chorus/chorus/internal/lang"
	"github.com/chorus/chorus/internal/matrix"
	"github.com/chorus/chorus/internal/parallel"
	"github.com/chorus/chorus/internal/text/markup"
)

const (
	// A goroutine reads between smallestShare and largestShare bytes at a time.
	// A smaller share would be spent on learning the words that another reader knows.
	smallestShare, largestShare = 256 << 10, 2 << 20
	// largestLexicon bounds what a long-lived Analyzer remembers, in forms.
	largestLexicon = 150_000
)

// An Analyzer builds corpora. It is safe for concurrent use, and gets faster
// as it meets the same words again.
type Analyzer struct {
	extraStops map[string]bool
	// idle holds the readers that are not in use, the one that knows most words last: it does
	// most of the work, and the others learn little. A sync.Pool would forget their words.
	idle []*reader
	lock sync.Mutex
	// mostForms is the size at which a reader's lexicon is dropped.
	mostForms int
}

// NewAnalyzer returns an Analyzer that treats stopWords as stop words in every language.
func NewAnalyzer(stopWords ...string) *Analyzer {
	extraStops := map[string]bool{}
	for word := range strings.FieldsSeq(strings.ToLower(strings.Join(stopWords, " "))) {
		extraStops[word], extraStops[Stem(word, English)] = true, true
	}
	return &Analyzer{extraStops: extraStops, idle: make([]*reader, 0, 2*runtime.GOMAXPROCS(0)), mostForms: largestLexicon}
}

// RememberAtMost lowers the number of words that all readers together keep
// between calls. It must come before the first.
func (a *Analyzer) RememberAtMost(words int) { a.mostForms = min(a.mostForms, words/cap(a.idle)) }

func (a *Analyzer) borrow() *reader {
	a.lock.Lock()
	defer a.lock.Unlock()
	last := len(a.idle) - 1
	if last < 0 {
		return &reader{lexicon: newLexicon(a.extraStops)}
	}
	r := a.idle[last]
	a.idle = slices.Delete(a.idle, last, last+1)
	return r
}

func (a *Analyzer) giveBack(r *reader) {
	a.lock.Lock()
	defer a.lock.Unlock()
	if len(a.idle) < cap(a.idle) && len(r.forms) < a.mostForms && cap(r.tokens) < largestLexicon && r.corpora+1 < math.MaxUint32/lang.IDs {
		a.idle = append(a.idle, r)
		slices.SortFunc(a.idle, func(a, b *reader) int { return len(a.forms) - len(b.forms) })
	}
}

// Analyze builds the corpus of texts, in their order, on up to workers goroutines.
func (a *Analyzer) Analyze(ctx context.Context, texts []string, workers int) (*Corpus, error) {
	size := totalLength(texts)
	if size > math.MaxInt32 {
		return nil, fmt.Errorf("a group holds %d MB of text, and the most that can be ranked at once is 2,047 MB", size>>20)
	}
	read := func(ctx context.Context, texts []string) (*Corpus, error) {
		r, corpus := a.borrow(), a.newCorpus(texts)
		defer a.giveBack(r)
		r.read(ctx, corpus, texts)
		return corpus, ctx.Err()
	}
	if workers <= 1 || size < 2*smallestShare {
		return read(ctx, texts)
	}
	// Only a few parts stand beside the whole at any time.
	limits := parallel.Limits[[]string]{Workers: workers, Weight: 2 * workers, Weigh: func([]string) int { return 1 }}
	whole := joiner{a.newCorpus(texts), map[spelling]int32{}, map[*Word]int32{}}
	whole.Workers = workers
	return whole.Corpus, parallel.Ordered(ctx, limits, partsOf(texts, min(max(size/workers, smallestShare), largestShare)), read, whole.add)
}

// Words returns the words of a phrase, as they are read in a document.
func (a *Analyzer) Words(phrase string) (words []*Word) {
	r := a.borrow()
	defer a.giveBack(r)
	corpus := &Corpus{}
	r.corpora++
	r.appendTokens(corpus, r.split(markup.Blank(phrase)))
	for _, id := range corpus.Tokens {
		if corpus.Words[id].Kind != Punctuation {
			words = append(words, corpus.Words[id])
		}
	}
	return words
}

// partsOf cuts texts into runs of just over size bytes.
func partsOf(texts []string, size int) iter.Seq[[]string] {
	return func(yield func([]string) bool) {
		from, bytes := 0, 0
		for index, text := range texts {
			if bytes += len(text); bytes > size || index == len(texts)-1 {
				if !yield(texts[from : index+1]) {
					return
				}
				from, bytes = index+1, 0
			}
		}
	}
}

func totalLength(texts []string) (size int) {
	for _, text := range texts {
		size += len(text)
	}
	return size
}

// newCorpus makes room for the usual review text, so that the arrays seldom grow.
func (a *Analyzer) newCorpus(texts []string) *Corpus {
	size := totalLength(texts)
	return &Corpus{
		Workers:   1,
		Analyzer:  a,
		Documents: make([]Document, 0, len(texts)),
		Sentences: make([]Sentence, 0, max(size/70+len(texts)/4, len(texts)*9/8)+4),
		Tokens:    make([]int32, 0, size*2/9+len(texts)/2+8),
		Words:     make([]*Word, 0, min(size/8, 12*int(math.Sqrt(float64(size))))),
	}
}

// A reader adds scanned documents to a corpus.
type reader struct {
	scanner
	// corpora numbers the corpus being read, from 1.
	corpora stamp
}

func (r *reader) read(ctx context.Context, corpus *Corpus, texts []string) {
	r.corpora++
	for index, text := range texts {
		if index%256 == 0 && ctx.Err() != nil {
			break
		}
		matrix.PrefetchString(texts[min(index+2, len(texts)-1)]) // they lie all over memory
		text = markup.Blank(text)
		language := r.split(text)
		r.setAsides()
		corpus.appendAsides(r.asides, int32(len(corpus.Documents)))
		corpus.appendDocument(Document{Text: text, Language: language.Code()}, r.sentences)
		r.appendTokens(corpus, language)
	}
	r.text = ""
}

// appendTokens adds the scanned tokens to a corpus, as its word ids.
func (r *reader) appendTokens(corpus *Corpus, language lang.ID) {
	first := len(corpus.Tokens)
	corpus.Tokens = append(corpus.Tokens, r.tokens...)
	tokens, now := corpus.Tokens[first:], r.corpora*lang.IDs+stamp(language)
	for at, form := range tokens {
		latest := &r.latest[form]
		if latest.stamp != now {
			if latest.word == nil || latest.stamp.language() != language {
				r.readIn(form, language)
			}
			if latest.stamp != now {
				latest.stamp, latest.id = now, int32(len(corpus.Words))
				corpus.Words = append(corpus.Words, latest.word)
			}
		}
		tokens[at] = latest.id
	}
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

func (c *Corpus) appendAsides(asides []Aside, firstDocument int32) {
	for _, aside := range asides {
		aside.Document += firstDocument
		c.Asides = append(c.Asides, aside)
	}
}

// A joiner adds parts to a corpus, with the ids that one reader would have given.
type joiner struct {
	*Corpus
	ids map[spelling]int32
	// met saves reading the letters of a reader's word in each of its parts.
	met map[*Word]int32
}

type spelling struct {
	text     string
	language Language
}

func (c joiner) idOf(word *Word) int32 {
	id, known := c.ids[spelling{word.Text, word.Language}]
	if !known {
		id = int32(len(c.Words))
		c.ids[spelling{word.Text, word.Language}], c.Words = id, append(c.Words, word)
	}
	return id
}

func (c joiner) add(part *Corpus) error {
	renumbered := make([]int32, len(part.Words))
	for old, word := range part.Words {
		id, met := c.met[word]
		if !met {
			id = c.idOf(word)
			c.met[word] = id
		}
		renumbered[old] = id
	}
	firstSentence := int32(len(c.Sentences))
	c.appendAsides(part.Asides, int32(len(c.Documents)))
	c.appendSentences(part.Sentences, int32(len(c.Documents)))
	for _, document := range part.Documents {
		document.From += firstSentence
		document.To += firstSentence
		c.Documents = append(c.Documents, document)
	}
	for at, old := range part.Tokens {
		part.Tokens[at] = renumbered[old]
	}
	c.Tokens = append(c.Tokens, part.Tokens...)
	return nil
}
