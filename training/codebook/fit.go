package main

import (
	"context"
	"fmt"
	"log"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/chorus/chorus/internal/coder"
	"github.com/chorus/chorus/internal/matrix"
	"github.com/chorus/chorus/internal/opinion"
	"github.com/chorus/chorus/internal/point"
	"github.com/chorus/chorus/internal/sentiment"
	"github.com/chorus/chorus/internal/text"
)

// A task is a labelled point. A bag is a review, whose log-odds are those of its best clause.
type (
	task struct {
		bags   []bag
		wanted float32
	}
	bag struct {
		clauses []coder.Signals
		// floor is the log-odds that it has whatever the weights.
		floor float32
		makes bool
	}
)

// lowest stands for log-odds that nothing gives.
const lowest = -100

// fit returns the weights for names, and then for examples: whole reviews, or one sentence of each.
func fit(ctx context.Context, groups []group) (weights coder.Weights, err error) {
	var named, taught []task
	for _, g := range groups {
		traced, err := trace(ctx, g, g.points, &weights)
		if err != nil {
			return weights, err
		}
		for index, p := range g.points {
			named = append(named, traced.task(index, p, nil))
		}
	}
	weights.Named = descend(named)
	random := rand.New(rand.NewPCG(1, 1))
	for _, g := range groups {
		byName, err := trace(ctx, g, g.points, &weights)
		if err != nil {
			return weights, err
		}
		for _, round := range []struct {
			examples int
			whole    bool
		}{{5, true}, {5, false}, {2, false}, {1, true}} {
			points, drawn := slices.Clone(g.points), make([][]int, len(g.points))
			for index := range points {
				drawn[index] = points[index].draw(random, round.examples)
				for _, document := range drawn[index] {
					example := g.documents[document].Text
					if !round.whole {
						example = byName.bestSentence(index, document, example)
					}
					points[index].Examples = append(points[index].Examples, example)
				}
			}
			traced, err := trace(ctx, g, points, &weights)
			if err != nil {
				return weights, err
			}
			for index, p := range points {
				taught = append(taught, traced.task(index, p, drawn[index]))
			}
		}
	}
	weights.Taught = descend(taught)
	return weights, nil
}

// traces has the verdicts on a group, by point and then by document.
type traces struct {
	corpus   *text.Corpus
	verdicts [][][]coder.Verdict
}

func trace(ctx context.Context, g group, points []labelled, weights *coder.Weights) (t traces, err error) {
	texts, analyzer := make([]string, len(g.documents)), text.NewAnalyzer()
	for index, d := range g.documents {
		texts[index] = d.Text
	}
	if t.corpus, err = analyzer.Analyze(ctx, texts, 1); err != nil {
		return t, err
	}
	readings, err := sentiment.Judge{Model: sentiment.Builtin()}.Judge(ctx, t.corpus, nil, nil, 1)
	if err != nil {
		return t, err
	}
	for range points {
		t.verdicts = append(t.verdicts, make([][]coder.Verdict, len(texts)))
	}
	c := coder.New(bookOf(points), analyzer)
	c.Weights, c.Trace = weights, func(v *coder.Verdict) {
		own := &t.verdicts[v.Point][t.corpus.Sentences[v.Sentence].Document]
		*own = append(*own, *v)
	}
	reviews := point.NewReviews(t.corpus, readings, func(document int) float32 { return opinion.Scale(g.scale).Score(g.documents[document].Rating) })
	_, err = point.NewMatcher().With(c.Finder(reviews)).Match(ctx, reviews, 1)
	return t, err
}

// task leaves out the documents that are the point's examples. If there are any, it has the signals of those.
func (t traces) task(index int, p labelled, examples []int) task {
	own := task{wanted: float32(len(p.documents) - len(examples))}
	for document, verdicts := range t.verdicts[index] {
		b := bag{floor: lowest, makes: slices.Contains(p.documents, document)}
		for _, v := range verdicts {
			if examples == nil {
				b.clauses = append(b.clauses, v.Named)
			} else if b.floor = max(b.floor, v.ByWords-coder.MostTaken); v.Taught != (coder.Signals{}) {
				b.clauses = append(b.clauses, v.Taught)
			}
		}
		if b.clauses != nil && !slices.Contains(examples, document) {
			own.bags = append(own.bags, b)
		}
	}
	return own
}

func (t traces) bestSentence(index, document int, best string) string {
	surest := float32(math.Inf(-1))
	for _, v := range t.verdicts[index][document] {
		if v.Logit > surest {
			best, surest = t.corpus.Quote(int(v.Sentence)), v.Logit
		}
	}
	return best
}

// descend fits a logistic regression over bags, in signals of mean 0 and deviation 1.
func descend(tasks []task) (weights coder.Signals) {
	const steps, rate, decay = 200, 0.1, 0.004
	mean, deviation := spread(tasks)
	var standard coder.Signals
	var adam matrix.Adam
	for at := range standard {
		standard[at] = 0.1
	}
	standard[0] = -3
	for step := range steps + 1 {
		weights[0] = standard[0]
		for at := 1; at < len(weights); at++ {
			if deviation[at] > 0 {
				weights[at] = standard[at] / deviation[at]
				weights[0] -= weights[at] * mean[at]
			}
		}
		// Weights that start under every floor would have no slope to climb.
		_, f1, slope := loss(tasks, &weights, step > steps/2)
		for at := 1; at < len(slope); at++ {
			slope[at] = (slope[at]-slope[0]*mean[at])/max(deviation[at], 1e-9) + decay*standard[at]
		}
		if adam.Step(standard[:], slope[:], rate*(1-float32(step)/steps)); step == steps || step == steps/2 {
			log.Printf("%d tasks, F1 %.3f", len(tasks), f1)
		}
	}
	return weights
}

func spread(tasks []task) (mean, deviation coder.Signals) {
	var sums, squares [len(mean)]float64
	for _, t := range tasks {
		for _, b := range t.bags {
			for _, signals := range b.clauses {
				for at, x := range signals {
					sums[at], squares[at] = sums[at]+float64(x), squares[at]+float64(x)*float64(x)
				}
			}
		}
	}
	for at := range mean {
		average := sums[at] / sums[0]
		mean[at], deviation[at] = float32(average), float32(math.Sqrt(max(0, squares[at]/sums[0]-average*average)))
	}
	return mean, deviation
}

// loss is a smooth form of the tasks' mean F1, which gives a small point its due, with some log loss to keep the odds true.
// F1 is best where a review counts from well under an even chance, so the log loss is of lower odds.
func loss(tasks []task, weights *coder.Signals, floored bool) (total, f1 float64, slope coder.Signals) {
	const ofF1, ofLog, sharpness, lowered, usualRows = 0.8, 0.6, 2, 1.3, 15
	sigmoid := func(x float64) float64 { return 1 / (1 + math.Exp(-x)) }
	bags, count := 0.0, float64(len(tasks))
	for _, t := range tasks {
		bags += float64(len(t.bags))
	}
	for _, t := range tasks {
		logits, best, truths := make([]float64, len(t.bags)), make([]*coder.Signals, len(t.bags)), make([]float64, len(t.bags))
		right, size, hardRight, hardSize := 0.0, float64(t.wanted), 0.0, float64(t.wanted)
		for index, b := range t.bags {
			logit := float32(lowest)
			if floored {
				logit = b.floor
			}
			for at := range b.clauses {
				if own := matrix.Dot(b.clauses[at][:], weights[:]); own > logit {
					logit, best[index] = own, &b.clauses[at]
				}
			}
			if logits[index] = float64(logit); b.makes {
				truths[index] = 1
			}
			chance := sigmoid(sharpness * logits[index])
			if right, size = right+chance*truths[index], size+chance; logit >= 0 {
				hardRight, hardSize = hardRight+truths[index], hardSize+1
			}
		}
		smooth, share := 2*right/size, ofLog*math.Sqrt(usualRows/float64(t.wanted))/bags
		total, f1 = total+ofF1*(1-smooth)/count, f1+2*hardRight/hardSize/count
		for index, logit := range logits {
			chance, truth := sigmoid(sharpness*logit), truths[index]
			if total += share * (math.Log1p(math.Exp(logit-lowered)) - truth*(logit-lowered)); best[index] != nil {
				pull := share*(sigmoid(logit-lowered)-truth) - ofF1*(2*truth-smooth)/size*sharpness*chance*(1-chance)/count
				matrix.AddScaled(slope[:], float32(pull), best[index][:])
			}
		}
	}
	return total, f1, slope
}

// source returns the Go file of some weights.
func source(weights coder.Weights) []byte {
	list := func(signals coder.Signals) (text string) {
		last := len(signals)
		for last > 1 && signals[last-1] == 0 {
			last--
		}
		for _, x := range signals[:last] {
			text += fmt.Sprintf(", %.3f", x)
		}
		return text[2:]
	}
	return fmt.Appendf(nil, "// Code generated by training/codebook. DO NOT EDIT.\n\npackage coder\n\nvar fitted = Weights{\n\tNamed:  Signals{%s},\n\tTaught: Signals{%s},\n}\n",
		list(weights.Named), list(weights.Taught))
}
