package point

import (
	"slices"

	"github.com/chorus/chorus/internal/matrix"
	"github.com/chorus/chorus/internal/opinion"
)

// A ruleSet is rules that are ready for use. A clause is tried only on those that its guesses or its words call up.
type ruleSet struct {
	rules []readyRule
	// list is that of the rules to be added.
	list int
	// byOutput has the latest rule of each of the classifier's outputs, and byStem the latest use of a word.
	// Each leads to the one before it. They count from 1, so that 0 is none.
	byOutput []int32
	byStem   map[string]int32
	uses     []wordUse
	// marked has a bit for the mark of each of those stems, which spares looking up most others.
	marked [marks / 64]uint64
}

type readyRule struct {
	*Rule
	output int
	// Rules of one list compete for a clause, unless they are of one family.
	list, family int
	before       int32
}

type wordUse struct {
	rule, side, before int32
	weight             float32
}

func newRuleSet() *ruleSet {
	return &ruleSet{byOutput: matrix.Zeros[int32](BuiltinCatalogue().Outputs()), byStem: map[string]int32{}}
}

func (set *ruleSet) add(rule *Rule, side opinion.Polarity) {
	c, index := BuiltinCatalogue(), int32(len(set.rules))
	output, listed := c.Index[rule.Entry]
	family := c.Entries[output].Parent
	if !listed {
		output, family = c.Any(side), -1
	}
	set.rules, set.byOutput[output] = append(set.rules, readyRule{rule, output, set.list, family, set.byOutput[output]}), index+1
	for _, word := range rule.Words {
		mark := markOf(word.Stem)
		set.marked[mark/64] |= 1 << (mark % 64)
		set.uses = append(set.uses, wordUse{index, int32(sideIndex(side)), set.byStem[word.Stem], word.Weight})
		set.byStem[word.Stem] = int32(len(set.uses))
	}
}

// wordsIn returns the latest use of each of some reviews' words, or nil if no rule has words.
func (set *ruleSet) wordsIn(r *Reviews) []int32 {
	if len(set.uses) == 0 {
		return nil
	}
	words := make([]int32, len(r.corpus.Words))
	for id := range words {
		var use int32
		if mark := r.cutter.markOf(int32(id)); set.marked[mark/64]>>(mark%64)&1 != 0 {
			use = set.byStem[r.corpus.Words[id].Stem]
		}
		words[id] = use
	}
	return words
}

// A call is what a clause has for a rule: the classifier's guess, or unguessed, and the weight of its best word.
type call struct {
	rule                 int32
	guessed, word, logit float32
}

const unguessed = -100

// score calls back with each clause that meets a rule. A clause's guesses on a side stand together, with that of Any first.
func (set *ruleSet) score(r *Reviews, p *passage, words []int32, meets func(rule int32, g guess)) {
	entries, guesses := int32(len(BuiltinCatalogue().Entries)), p.guesses
	var calls []call
	var features [Features]float32
	for at := 0; at < len(guesses); {
		first := guesses[at]
		for calls = calls[:0]; at < len(guesses) && (guesses[at] == first || guesses[at].entry < entries); at++ {
			for rule := set.byOutput[guesses[at].entry]; rule != 0; rule = set.rules[rule-1].before {
				calls = append(calls, call{rule: rule - 1, guessed: guesses[at].logit})
			}
		}
		if words != nil {
			calls = set.addWords(calls, r.corpus.TokensOf(p.clauses[first.clause].Span), words, first.entry-entries)
		}
		set.answer(calls, p, first.clause, &features)
		for _, called := range calls {
			if rule := &set.rules[called.rule]; called.logit >= rule.Least {
				if logit := called.logit - set.behind(called, calls); logit >= rule.Least {
					meets(called.rule, guess{first.clause, int32(rule.output), logit})
				}
			}
		}
	}
}

// answer sets the log-odds of a clause's calls. features is room.
func (set *ruleSet) answer(calls []call, p *passage, clause int32, features *[Features]float32) {
	expanded := false
	for index := range calls {
		called := &calls[index]
		switch rule := &set.rules[called.rule]; {
		case rule.Centre != nil:
			called.logit = rule.byNearness(&p.meanings[clause], called.guessed) + called.word
		case rule.Adapted:
			if !expanded {
				matrix.FromBytes(features[:matrix.Filters], p.filters[clause][:])
				matrix.Scale(features[matrix.Filters:], meaningGain, p.meanings[clause][:])
				expanded = true
			}
			called.logit = rule.Bias + adapted(&p.clauses[clause], builtin().logit(rule.output, features[:]), *called)
		default:
			called.logit = rule.Bias + called.word + called.guessed
		}
	}
}

// behind returns what an adapted rule loses because another fits the clause better. Opposites share their words, as "too big" and "too small" do.
func (set *ruleSet) behind(called call, calls []call) float32 {
	const perBehind = 0.4
	rule, best := &set.rules[called.rule], called.logit
	if !rule.Adapted {
		return 0
	}
	for _, rival := range calls {
		if other := &set.rules[rival.rule]; other.Adapted && other.list == rule.list && other.family != rule.family {
			best = max(best, rival.logit)
		}
	}
	return float32(perBehind * (best - called.logit))
}

// addWords adds to a clause's calls those of its words on one side.
func (set *ruleSet) addWords(calls []call, tokens, words []int32, side int32) []call {
	for _, id := range tokens {
		for next := words[id]; next != 0; next = set.uses[next-1].before {
			use := &set.uses[next-1]
			if use.side != side {
				continue
			}
			if at := slices.IndexFunc(calls, func(known call) bool { return known.rule == use.rule }); at >= 0 {
				calls[at].word = max(calls[at].word, use.weight)
			} else {
				calls = append(calls, call{rule: use.rule, guessed: unguessed, word: use.weight})
			}
		}
	}
	return calls
}
