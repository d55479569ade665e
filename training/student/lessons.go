package main

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/chorus/chorus/internal/model"
	"github.com/chorus/chorus/internal/text"
)

// A judgement is a teacher's of one text; teachers/label.py describes it.
type judgement struct {
	Text  string
	Sides [3]uint8
	Words [][6]int16
}

func readJudgements(f folders) (all []judgement, err error) {
	paths, err := filepath.Glob(f.inWork("*.taught/*.jsonl"))
	if err != nil {
		return nil, err
	}
	for _, path := range paths {
		part, err := readLines[judgement](path)
		if err != nil {
			return nil, err
		}
		all = append(all, part...)
	}
	return all, nil
}

// isForTuning picks the review sentences that are not taught, so that settings can be chosen by agreement with the teacher on them.
func isForTuning(sentence string) bool { return chance(sentence+"?") < 0.03 }

// withPatterns adds sentences drawn from the English grammar, and so many of each side from each other language's.
func withPatterns(examples []example, others int) ([]example, error) {
	g, err := readGrammar(os.DirFS("training"), "madeup/*.txt")
	if err != nil {
		return nil, err
	}
	examples = slices.Concat(examples, g.opinions(4000, text.English), g.feelings(300))
	for _, language := range languages[1:] {
		if g, err = readGrammar(os.DirFS("training"), "madeup/patterns/"+string(language)+".txt"); err != nil {
			return nil, err
		}
		examples = append(examples, g.opinions(others, language)...)
	}
	return examples, nil
}

// decksOf returns the lessons of each source. Review sentences that only a teacher has judged are the source "taught".
func decksOf(f folders, m *model.Model) (map[string][]model.Lesson, error) {
	examples, err := readExamples(f, false)
	if err == nil {
		examples, err = withPatterns(examples, 4000)
	}
	if err != nil {
		return nil, err
	}
	judgements, err := readJudgements(f)
	if err != nil {
		return nil, err
	}
	heldOut, err := readExamples(f, true)
	if err != nil {
		return nil, err
	}
	known, judged := map[string]bool{}, map[string]*judgement{}
	for _, e := range slices.Concat(examples, heldOut) {
		known[letters(e.Text)] = true
	}
	for index, j := range judgements {
		if judged[j.Text] = &judgements[index]; !known[letters(j.Text)] && !isForTuning(j.Text) {
			examples = append(examples, example{Source: "taught", Text: j.Text, Language: text.English})
		}
	}
	examples = append(examples, unspacedKorean(examples)...)
	decks, random := map[string][]model.Lesson{}, rand.New(rand.NewPCG(5, 0))
	err = eachLanguage(examples, func(corpus *text.Corpus, indexes []int) {
		misspell(corpus, random)
		spelling := m.Spell(corpus)
		for document, index := range indexes {
			e, span := &examples[index], spanOf(corpus, document)
			if lesson := lessonOf(e, judged, corpus, spelling, span); span.From < span.To && (lesson.Weight > 0 || lesson.Emotions != nil || lesson.Terms != nil) {
				source := e.Source
				if e.Original != "" && source == "mabsa" {
					source = "mabsa-translated"
				}
				decks[source] = append(decks[source], lesson)
			}
		}
	})
	return decks, err
}

// unspacedKorean copies Korean examples without their spaces, as people often type them.
func unspacedKorean(examples []example) (copies []example) {
	for _, e := range examples {
		if e.Language == "ko" && e.Side != "" && e.Source != "mabsa" && strings.Contains(e.Text, " ") {
			e.Original, e.Text, e.Terms, e.Source = meantBy(e), strings.ReplaceAll(e.Text, " ", ""), nil, "unspaced"
			copies = append(copies, e)
		}
	}
	return copies
}

// misspell drops or doubles a letter in a few of a corpus's long words, so that the parts of words are learned too.
func misspell(corpus *text.Corpus, random *rand.Rand) {
	const oneIn, shortest = 40, 6
	for at, token := range corpus.Tokens {
		if word := corpus.Words[token]; len(word.Text) >= shortest && random.IntN(oneIn) == 0 && !model.IsUnspaced(word.Text) {
			if typed := []rune(word.Text); len(typed) >= shortest {
				place := 3 + random.IntN(len(typed)-3)
				typed = slices.Concat(typed[:place+random.IntN(2)], typed[place+random.IntN(2):])
				corpus.Tokens[at] = int32(len(corpus.Words))
				corpus.Words = append(corpus.Words, &text.Word{Text: string(typed), Stem: word.Text, Language: word.Language})
			}
		}
	}
}

func certain(side string) (sides model.Sides) {
	sides[slices.Index(sideNames, side)] = 1
	return sides
}

func inPercent[T uint8 | int16](percents []T) (sides model.Sides) {
	total := float32(percents[0]) + float32(percents[1]) + float32(percents[2])
	for side := range sides {
		sides[side] = float32(percents[side]) / total
	}
	return sides
}

// blend gives a label the share trust, and a teacher the rest.
func blend(label, teacher model.Sides, trust float32) model.Sides {
	for side := range label {
		label[side] = trust*label[side] + (1-trust)*teacher[side]
	}
	return label
}

// neutralWeight makes up for the labelled sets, which hold fewer plain facts than reviews do.
const neutralWeight = 0.3

// lessonOf joins what an example's labels and a teacher say of it. A translation has the side of its original.
func lessonOf(e *example, judged map[string]*judgement, corpus *text.Corpus, spelling *model.Spelling, span text.Span) (lesson model.Lesson) {
	var places []model.Range
	lesson.Pieces, places = spelling.Append(nil, nil, span)
	if e.Side != "" {
		lesson.Sides, lesson.Weight = certain(e.Side), 1
	}
	if j := judged[meantBy(*e)]; j != nil {
		lesson.Sides, lesson.Weight = blend(lesson.Sides, inPercent(j.Sides[:]), lesson.Weight*trustOf(e)), 1
	}
	lesson.Weight *= 1 + neutralWeight*lesson.Sides[model.Neutral]
	if e.Emotions != nil {
		lesson.Emotions = new([model.Emotions]float32)
		for _, emotion := range e.Emotions {
			lesson.Emotions[slices.Index(emotionNames, emotion)] = 1
		}
	}
	if e.Terms == nil && judged[e.Text] == nil {
		return lesson
	}
	starts, marked := locate(corpus, span, e.Text), make([]bool, len(places))
	find := func(start, end int) (model.Range, bool) {
		tokens, found := tokensIn(corpus, span, starts, start, end)
		if !found || marked[tokens.From] {
			return model.Range{}, false
		}
		for at := tokens.From; at < tokens.To; at++ {
			marked[at] = true
		}
		return model.Range{From: places[tokens.From].From, To: places[tokens.To-1].To}, true
	}
	for _, t := range e.Terms {
		if pieces, found := find(t.start, t.end); found {
			lesson.Terms = append(lesson.Terms, model.Term{Range: pieces, Sides: certain(t.side), Weight: 1, IsTerm: 1})
		}
	}
	if j := judged[e.Text]; j != nil && e.Source != "doubtful" {
		lesson.Terms = appendJudged(lesson.Terms, j.Words, find)
	} else if len(e.Terms) > 0 {
		// Without a teacher, every third word that nobody marked shows what is no term.
		for at := len(e.Text) % 3; at < len(marked); at += 3 {
			if !marked[at] {
				lesson.Terms = append(lesson.Terms, model.Term{Range: places[at]})
			}
		}
	}
	return lesson
}

// trustOf is lower where a side is only that of a text's aspects, or of its rating.
func trustOf(e *example) float32 {
	switch {
	case e.Source == "doubtful":
		return 1 // these are the teacher's own mistakes
	case e.Whole || e.Terms != nil:
		return 0.5
	}
	return 0.7
}

// appendJudged adds the words that a teacher takes for terms, and some of the others, whose sides count for less.
func appendJudged(terms []model.Term, words [][6]int16, find func(start, end int) (model.Range, bool)) []model.Term {
	const likely, oneIn = 4, 6
	for at := 0; at < len(words); at++ {
		word, end := words[at], words[at][1]
		if word[5] < likely && (int(word[0])+len(words))%oneIn != 0 {
			continue
		}
		// Half of the terms of several words are taught whole.
		for len(words)%2 == 0 && word[5] >= 50 && at+1 < len(words) && words[at+1][5] >= 50 && words[at+1][0] <= end+1 {
			at++
			end = words[at][1]
		}
		if pieces, found := find(int(word[0]), int(end)); found {
			isTerm := float32(word[5]) / 100
			terms = append(terms, model.Term{Range: pieces, Sides: inPercent(word[2:5]), Weight: 0.15 + 0.6*isTerm, IsTerm: isTerm})
		}
	}
	return terms
}
