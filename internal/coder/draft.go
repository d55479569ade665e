package coder

import (
	"cmp"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/chorus/chorus/codebook"
	"github.com/chorus/chorus/internal/model"
	"github.com/chorus/chorus/internal/opinion"
	"github.com/chorus/chorus/internal/point"
	"github.com/chorus/chorus/internal/quotability"
	"github.com/chorus/chorus/internal/redact"
	"github.com/chorus/chorus/internal/text"
)

// A Drafter puts discovered points into words that count nearly the same reviews.
type Drafter struct {
	// Reviews are those in which the points were just discovered.
	Reviews  *point.Reviews
	Analyzer *text.Analyzer
	// Private returns what is private to a document's writer. No example or keyword has any of it, or a contact.
	Private func(document int32) []string
}

// A draft is a point that is being put into words.
type draft struct {
	*codebook.Point
	meaning model.Meaning
	members []opinion.Annotation
	// wanted has the documents that discovery counted.
	wanted map[int32]bool
	// logits has each document's best, by the point's words alone and then with its examples.
	logits [2]map[int32]float32
}

// Draft returns the book of some points.
func (d Drafter) Draft(points []point.Point) *codebook.Book {
	corpus, quotable := d.Reviews.Corpus(), quotability.New(d.Reviews.Corpus())
	book, drafts := &codebook.Book{Version: codebook.Version, Points: make([]codebook.Point, len(points))}, make([]draft, len(points))
	matched := point.NewMatcher(points).MatchSample(d.Reviews)
	for index, p := range points {
		own := &drafts[index]
		*own = draft{Point: &book.Points[index], wanted: map[int32]bool{}, logits: [2]map[int32]float32{{}, {}}}
		entry := p.Entry()
		for _, a := range matched {
			if a.Entry == entry {
				own.members, own.wanted[corpus.Sentences[a.Sentence].Document] = append(own.members, a), true
			}
		}
		*own.Point = codebook.Point{ID: p.ID, Name: p.Name, Polarity: codebook.Polarity(p.Polarity.String()), Means: []string{p.ID}}
		examples := 2
		if _, listed := point.BuiltinCatalogue().Index[p.ID]; !listed {
			own.Means[0], examples = p.Name, 4
		}
		own.Examples = d.examplesOf(own.members, examples, quotable)
	}
	users := d.try(book, drafts)
	for index := range drafts {
		drafts[index].tune(d.keywordsOf(&drafts[index], users[(points[index].Polarity+1)/2]))
	}
	return book
}

// examplesOf returns short and typical clauses that differ from each other.
func (d Drafter) examplesOf(members []opinion.Annotation, count int, quotable *quotability.Judge) (examples []string) {
	const mostCompared, longest, perLikeness = 60, 16, 0.6
	type candidate struct {
		opinion.Annotation
		meaning     model.Meaning
		merit, like float32
	}
	corpus := d.Reviews.Corpus()
	var candidates []*candidate
	var centre model.Meaning
	for at := 0; at < len(members); at += 1 + len(members)/mostCompared {
		clause := point.Clause{Span: members[at].Span}
		d.Reviews.Encode(&clause)
		centre.Add(1, &clause.Meaning)
		if s := corpus.Sentences[members[at].Sentence]; s.Span == clause.Span && s.Length >= fewestQuoted && s.Length <= longest || s.Span != clause.Span && clause.To-clause.From > fewestQuoted && clause.To-clause.From <= longest {
			candidates = append(candidates, &candidate{Annotation: members[at], meaning: clause.Meaning})
		}
	}
	centre.Normalize()
	for _, c := range candidates {
		c.merit = centre.Dot(&c.meaning) + (float32(c.Polarity)*c.Score+float32(quotable.Of(int(c.Sentence))))/4
	}
	for len(examples) < count && len(candidates) > 0 {
		best := slices.MaxFunc(candidates, func(a, b *candidate) int {
			return cmp.Compare(a.merit-float32(perLikeness*a.like), b.merit-float32(perLikeness*b.like))
		})
		candidates = slices.DeleteFunc(candidates, func(c *candidate) bool { return c == best })
		sentence, example := corpus.Sentences[best.Sentence], corpus.Quote(int(best.Sentence))
		if redact.Text(example, d.Private(sentence.Document)...) != example {
			continue
		}
		start, end := corpus.Locate(example, sentence.Span, best.Span)
		if example = strings.TrimSpace(example[start:end]); codebook.IDOf(example) != "" && len(example) <= codebook.MaxLength && !slices.Contains(examples, example) {
			examples = append(examples, strings.ToValidUTF8(example, "�"))
			for _, c := range candidates {
				c.like = max(c.like, c.meaning.Dot(&best.meaning))
			}
		}
	}
	return examples
}

// try matches a book in the sample. It returns for each side the documents in which a keyword would count, by its stem.
func (d Drafter) try(book *codebook.Book, drafts []draft) (users [2]map[string][]int32) {
	corpus, c := d.Reviews.Corpus(), New(book, d.Analyzer)
	for index, own := range c.compiled().codes {
		if len(own.statements) > 0 {
			drafts[index].meaning = own.statements[0].meaning
		}
	}
	c.Trace = func(v *Verdict) {
		document, logits := corpus.Sentences[v.Sentence].Document, [2]float32{v.ByWords, v.Logit}
		for with, best := range drafts[v.Point].logits {
			// An example that became a statement is no part of the point without its examples.
			if with == 0 && v.Statement > 0 || logits[with] < leastOf(codebook.Loosest) {
				continue
			}
			if known, has := best[document]; !has || logits[with] > known {
				best[document] = logits[with]
			}
		}
	}
	c.traceExample = func(point int, sentence int32) {
		drafts[point].logits[1][corpus.Sentences[sentence].Document] = leastOf(codebook.Strictest)
	}
	byWord, find := [2][][]int32{make([][]int32, len(corpus.Words)), make([][]int32, len(corpus.Words))}, c.Finder(d.Reviews)
	entries := int32(len(point.BuiltinCatalogue().Entries))
	point.NewMatcher().With(func(_ []opinion.Annotation, clauses iter.Seq[*point.Clause]) []opinion.Annotation {
		find(nil, func(yield func(*point.Clause) bool) {
			for clause := range clauses {
				for _, odds := range clause.Odds {
					if odds.Output < entries || odds.Logit < leastForKeyword {
						continue
					}
					for _, id := range corpus.TokensOf(clause.Span) {
						if documents := &byWord[odds.Output-entries][id]; !corpus.Words[id].Stop {
							*documents = append(*documents, corpus.Sentences[clause.Sentence].Document)
						}
					}
				}
				if !yield(clause) {
					return
				}
			}
		})
		return nil
	}).MatchSample(d.Reviews)
	for side := range users {
		users[side] = map[string][]int32{}
		for id, documents := range byWord[side] {
			if stem := corpus.Words[id].Stem; documents != nil {
				users[side][stem] = append(users[side][stem], documents...)
			}
		}
	}
	return users
}

// A keyword is a word that a point could have, and the documents that it would count.
type keyword struct {
	text      string
	documents []int32
}

// keywordsOf returns the words that several of a point's writers use, that are near its meaning, and that mostly make it.
func (d Drafter) keywordsOf(own *draft, users map[string][]int32) (keywords []keyword) {
	const fewest, shortest, leastRight, leastNear = 3, 3, 0.6, 0.4
	corpus, forms := d.Reviews.Corpus(), map[string]map[string]int{}
	for _, a := range own.members {
		for _, id := range corpus.TokensOf(a.Span) {
			if word := corpus.Words[id]; !word.Stop && word.Kind == text.Letters && len(word.Text) >= shortest &&
				len(users[word.Stem]) >= fewest && len(users[word.Stem]) <= 4*len(own.members) {
				if forms[word.Stem] == nil {
					forms[word.Stem] = map[string]int{}
				}
				forms[word.Stem][word.Text]++
			}
		}
	}
	for _, stem := range slices.Sorted(maps.Keys(forms)) {
		documents, right := slices.Compact(slices.Sorted(slices.Values(users[stem]))), 0
		for _, document := range documents {
			if own.wanted[document] {
				right++
			}
		}
		if right < fewest || float32(right) < leastRight*float32(len(documents)) {
			continue
		}
		form := slices.MaxFunc(slices.Sorted(maps.Keys(forms[stem])), func(a, b string) int { return forms[stem][a] - forms[stem][b] })
		isPrivate := func(document int32) bool {
			return slices.ContainsFunc(d.Private(document), func(value string) bool { return strings.Contains(strings.ToLower(value), form) })
		}
		if t := termOf(&text.Word{Text: form}); len(form) <= codebook.MaxNameLength && t.meaning.Dot(&own.meaning) >= leastNear && !point.IsVerdict(&t.meaning) &&
			!slices.ContainsFunc(documents, isPrivate) {
			keywords = append(keywords, keyword{form, documents})
		}
	}
	return keywords
}

// tune gives a point the match and keywords with which it agrees best with discovery, and drops examples that only harm.
func (own *draft) tune(keywords []keyword) {
	// A plain point is easier to edit, so each step from it must gain this much.
	const worthWriting = 0.01
	best, examples := float32(-10), own.Examples
	for with, logits := range own.logits {
		for _, match := range codebook.Matches() {
			least, counted := leastOf(match), map[int32]bool{}
			for document, logit := range logits {
				if logit >= least {
					counted[document] = true
				}
			}
			chosen, merit := own.chooseKeywords(counted, keywords, worthWriting)
			if merit += worthWriting * (float32(2*with) - max(least, -least)/matchStep/2); merit > best {
				best, own.Match, own.Keywords, own.Examples = merit, match, chosen, examples[:with*len(examples)]
			}
		}
	}
	if own.Match == codebook.Normal {
		own.Match = ""
	}
}

// chooseKeywords adds to what is counted one keyword at a time, while one gains more than it costs.
func (own *draft) chooseKeywords(counted map[int32]bool, keywords []keyword, cost float32) (chosen []string, merit float32) {
	const most = 5
	right := 0
	for document := range counted {
		if own.wanted[document] {
			right++
		}
	}
	for merit = own.agreement(right, len(counted)); len(chosen) < most; {
		best, bestRight, bestMerit := -1, 0, merit+cost
		for index, k := range keywords {
			rightWith, size := right, len(counted)
			for _, document := range k.documents {
				if !counted[document] {
					if size++; own.wanted[document] {
						rightWith++
					}
				}
			}
			if with := own.agreement(rightWith, size); with > bestMerit {
				best, bestRight, bestMerit = index, rightWith, with
			}
		}
		if best < 0 {
			break
		}
		for _, document := range keywords[best].documents {
			counted[document] = true
		}
		chosen, right, merit = append(chosen, keywords[best].text), bestRight, bestMerit
	}
	return chosen, merit - float32(cost*float32(len(chosen)))
}

// agreement is the F1 with discovery's documents, less a part of how far the count is off.
func (own *draft) agreement(right, counted int) float32 {
	wanted := len(own.wanted)
	return (float32(2*right) - float32(max(counted-wanted, wanted-counted))) / float32(max(1, counted+wanted))
}
