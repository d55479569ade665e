package point

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/chorus/chorus/internal/quotability"
	"github.com/chorus/chorus/internal/sentiment"
	"github.com/chorus/chorus/internal/text"
)

var (
	namer                                          = sync.OnceValue(func() *text.Analyzer { return text.NewAnalyzer() })
	leastName, leastNameAny, leastNameFelt float32 = 0.6, 0, 0.5
)

// name gives a candidate the phrase of its members that is nearest to them all, states a point by itself,
// and has no word that only its writer used, such as a name. It reports whether there is one, and the entries that it plainly makes.
func (p *pool) name(c *candidate) (says []int, named bool) {
	const looked = 14
	mean := p.unusual(p.meanOf(c.members))
	nearest := slices.Clone(c.members)
	slices.SortStableFunc(nearest, func(a, b guess) int { return cmp.Compare(b.logit, a.logit) })
	var phrases []string
	for _, member := range nearest[:min(len(nearest), looked)] {
		clause := &p.clauses[member.clause]
		phrases = appendPhrases(phrases, p.corpus.Quote(int(clause.sentence)), p.corpus.Documents[clause.document].Language)
	}
	corpus, err := namer().Analyze(context.Background(), phrases, 1)
	if err != nil {
		return nil, false
	}
	readings, err := sentiment.Builtin().Score(context.Background(), corpus, sentiment.Spans(corpus), 1)
	if err != nil {
		return nil, false
	}
	var sentences []int32
	for _, document := range corpus.Documents {
		if document.To == document.From+1 && float32(p.side)*readings[document.From].Score >= leastNameFelt {
			sentences = append(sentences, document.From)
		}
	}
	alone, read := NewReviews(corpus, nil, func(int) float32 { return 0 }), passage{}
	alone.prepare()
	read.read(alone, sentences, nil)
	writers, quotable := p.writersOfStems(c), quotability.New(corpus)
	best, chosen := float32(0.8), int32(-1)
	for _, g := range read.guesses {
		clause := &read.clauses[g.clause]
		sentence := corpus.Sentences[clause.sentence]
		near := clause.meaning.Dot(&mean)
		if int(g.entry) != builtin().Any(p.side) || sentence.Span != clause.Span || near < leastName || g.logit < leastNameAny {
			continue
		}
		score := near + float32(0.04*min(g.logit, 4)) + float32(0.3*float32(quotable.Of(int(clause.sentence)))) - float32(0.015*float32(sentence.Length))
		for _, id := range corpus.TokensOf(clause.Span) {
			word := corpus.Words[id]
			if word.Unlisted {
				score -= 0.2
			}
			if !word.Stop && writers[word.Stem] < 2 {
				score -= 0.06
				if word.Unlisted || word.Kind == text.Number {
					score = -1
				}
			}
		}
		if corpus.Words[corpus.Tokens[clause.To-1]].Stop {
			score -= 0.1
		}
		if score > best {
			best, chosen, c.Name = score, g.clause, capitalized(phrases[clause.document])
		}
	}
	c.ID = slug(c.Name)
	for _, g := range read.guesses {
		if g.clause == chosen && g.logit > 0 {
			says = append(says, int(g.entry))
		}
	}
	_, taken := builtin().Index[c.ID]
	return says, c.Name != "" && !taken
}

// writersOfStems counts the documents in which a candidate's members have each stem.
func (p *pool) writersOfStems(c *candidate) map[string]int {
	writers, latest := map[string]int{}, map[string]int32{}
	for _, member := range c.members {
		clause := &p.clauses[member.clause]
		for _, id := range p.corpus.TokensOf(clause.Span) {
			if word := p.corpus.Words[id]; !word.Stop && latest[word.Stem] != clause.document+1 {
				writers[word.Stem], latest[word.Stem] = writers[word.Stem]+1, clause.document+1
			}
		}
	}
	return writers
}

// appendPhrases appends the runs of a sentence, between marks and joining words, that are of a length for a name.
func appendPhrases(phrases []string, sentence string, language text.Language) []string {
	const shortest, longest = 3, 11
	isMark := func(r rune) bool {
		return strings.ContainsRune(",;:.!?()[]…–—，。；：！？、（）", r) || unicode.IsSymbol(r) && r > unicode.MaxLatin1
	}
	gaps := gapsIn(cmp.Or(language, text.English))
	for part := range strings.FieldsFuncSeq(sentence, isMark) {
		words := strings.Fields(part)
		for from, to := 0, 0; from < len(words); from = to + 1 {
			for to = from; to < len(words) && words[to] != "-" && gaps[strings.ToLower(words[to])] == 0; {
				to++
			}
			phrase := strings.Join(words[from:to], " ")
			if length := text.CountWords(phrase); shortest <= length && length <= longest && !slices.Contains(phrases, phrase) {
				phrases = append(phrases, phrase)
			}
		}
	}
	return phrases
}

func capitalized(phrase string) string {
	first, size := utf8.DecodeRuneInString(phrase)
	return string(unicode.ToUpper(first)) + phrase[size:]
}

// slug joins a name's words with hyphens, in lower case.
func slug(name string) string {
	name = strings.NewReplacer("'", "", "’", "").Replace(strings.ToLower(name))
	return strings.Join(strings.FieldsFunc(name, func(r rune) bool { return !unicode.In(r, unicode.L, unicode.N, unicode.M) }), "-")
}
