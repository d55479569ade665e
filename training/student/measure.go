package main

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/chorus/chorus/internal/model"
	"github.com/chorus/chorus/internal/text"
)

// A confusion counts examples by their right side, and then the one given.
type confusion struct {
	counts [3][3]float64
	// signed is those positive or negative examples whose side is likelier than its opposite.
	signed float64
}

func (c *confusion) add(side string, logits *model.Logits) {
	right, sides := slices.Index(sideNames, side), logits.Sides()
	c.counts[right][likeliest(sides[:])]++
	if right != model.Neutral && sides[right] > sides[model.Positive-right] {
		c.signed++
	}
}

func (c *confusion) String() string {
	var all, right, f1 float64
	var labelled, given [3]float64
	for side, row := range c.counts {
		for answer, count := range row {
			all, labelled[side], given[answer] = all+count, labelled[side]+count, given[answer]+count
		}
		right += row[side]
	}
	for side := range c.counts {
		f1 += 2 * c.counts[side][side] / (labelled[side] + given[side]) / 3
	}
	line := fmt.Sprintf("%5.0f  by sign %.1f  three-way %.1f", all, 100*c.signed/(all-labelled[model.Neutral]), 100*right/all)
	if labelled[model.Neutral] > 0 {
		line += fmt.Sprintf("  macro-F1 %.1f  neutral called negative %.0f%%", 100*f1, 100*c.counts[model.Neutral][model.Negative]/labelled[model.Neutral])
	}
	return line
}

// measure prints the accuracy of WORK/model.bin on the held-out examples.
func measure(f folders) error {
	m, err := readModel(f.inWork("model.bin"))
	if err != nil {
		return err
	}
	examples, err := readExamples(f, true)
	if err != nil {
		return err
	}
	judgements, err := readJudgements(f)
	if err != nil {
		return err
	}
	reviews, err := readLines[string](f.inWork("reviews.jsonl"))
	if err != nil {
		return err
	}
	examples = append(examples, tuningExamples(judgements, reviews)...)
	results := map[string]*confusion{}
	add := func(e *example, kind, side string, logits *model.Logits) {
		name := fmt.Sprintf("%-24s %s %-9s", e.Source, e.Language, kind)
		if results[name] == nil {
			results[name] = new(confusion)
		}
		results[name].add(side, logits)
	}
	var emotions emotionCounts
	err = eachLanguage(examples, func(corpus *text.Corpus, indexes []int) {
		spelling := m.Spell(corpus)
		for document, index := range indexes {
			e, span := &examples[index], spanOf(corpus, document)
			terms, sides := termsOf(e, corpus, span)
			if e.Source == "teacher" {
				m.Skim(spelling, []text.Span{span}, func(_ int, logOdds float32) {
					add(e, "skimmed", sideNames[2*min(1, slices.Index(sideNames, e.Side))], &model.Logits{model.Negative: logOdds, model.Neutral: -100})
				})
			}
			m.Read(spelling, []text.Span{span}, terms, func(_ int, logits *model.Logits) {
				if e.Side != "" {
					add(e, "sentences", e.Side, logits)
				}
				emotions.add(e, logits)
			}, func(term int, logits *model.Logits) { add(e, "terms", sides[term], logits) })
		}
	})
	for _, name := range slices.Sorted(maps.Keys(results)) {
		fmt.Println(name, results[name])
	}
	for emotion, count := range emotions {
		fmt.Printf("goemotions %-15s right when named %.0f%%  found %.0f%%\n", emotionNames[emotion], 100*count.right/count.named, 100*count.right/count.shown)
	}
	return err
}

// tuningExamples takes the teacher's word for the sentences that were kept from the student.
func tuningExamples(judgements []judgement, reviews []string) (examples []example) {
	kept := map[string]bool{}
	for _, review := range reviews {
		kept[review] = isForTuning(review)
	}
	for _, j := range judgements {
		if !kept[j.Text] {
			continue
		}
		e := example{Source: "teacher", Text: j.Text, Language: text.English, Side: sideNames[likeliest(j.Sides[:])]}
		for _, word := range j.Words {
			if word[5] >= 50 {
				e.Terms = append(e.Terms, term{int(word[0]), int(word[1]), sideNames[likeliest(word[2:5])]})
			}
		}
		examples = append(examples, e)
	}
	return examples
}

func likeliest[T cmp.Ordered](sides []T) int { return slices.Index(sides, slices.Max(sides)) }

// termsOf returns an example's terms as tokens. One that cannot be found takes the whole text.
func termsOf(e *example, corpus *text.Corpus, span text.Span) (terms []text.Span, sides []string) {
	if span.From == span.To {
		return nil, nil
	}
	starts := locate(corpus, span, e.Text)
	for _, t := range e.Terms {
		tokens, found := tokensIn(corpus, span, starts, t.start, t.end)
		if !found {
			tokens = text.Span{To: span.To - span.From}
		}
		terms, sides = append(terms, text.Span{From: span.From + tokens.From, To: span.From + tokens.To}), append(sides, t.side)
	}
	return terms, sides
}

type emotionCounts [model.Emotions]struct{ shown, named, right float64 }

func (c *emotionCounts) add(e *example, logits *model.Logits) {
	for emotion, logit := range logits.Emotions() {
		shown, named := slices.Contains(e.Emotions, emotionNames[emotion]), e.Emotions != nil && logit > model.SureEmotion
		if shown {
			c[emotion].shown++
		}
		if named {
			c[emotion].named++
		}
		if shown && named {
			c[emotion].right++
		}
	}
}
