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
	// byOutput has the rules of each of the classifier's outputs, and byStem those that have a word, for each side.
	byOutput [][]int32
	byStem   [2]map[string][]wordUse
	// marked has a bit for the mark of each of those stems, which spares looking up most others.
	marked [marks / 64]uint64
}

type readyRule struct {
	*Rule
	output int
	// Rules of one list compete for a clause, unless they are of one family.
	list, family int
}

type wordUse struct {
	rule   int32
	weight float32
}

func newRuleSet() *ruleSet {
	return &ruleSet{byOutput: make([][]int32, BuiltinCatalogue().Outputs())}
}

func (set *ruleSet) add(rule *Rule, side opinion.Polarity) {
	c, index, words := BuiltinCatalogue(), int32(len(set.rules)), &set.byStem[sideIndex(side)]
	output, listed := c.Index[rule.Entry]
	family := c.Entries[output].Parent
	if !listed {
		output, family = c.Any(side), -1
	}
	set.rules, set.byOutput[output] = append(set.rules, readyRule{rule, output, set.list, family}), append(set.byOutput[output], index)
	for _, word := range rule.Words {
		if *words == nil {
			*words = map[string][]wordUse{}
		}
		mark := markOf(word.Stem)
		set.marked[mark/64] |= 1 << (mark % 64)
		(*words)[word.Stem] = append((*words)[word.Stem], wordUse{index, word.Weight})
	}
}

// A call is what a clause has for a rule: the classifier's guess, or unguessed, and the weight of its best word.
type call struct {
	rule                 int32
	guessed, word, logit float32
}

const unguessed = -100

// score calls back with each clause that meets a rule. A clause's guesses on a side stand together, with that of Any first.
func (set *ruleSet) score(r *Reviews, clauses []clause, guesses []guess, meets func(rule int32, g guess)) {
	entries := int32(len(BuiltinCatalogue().Entries))
	var calls []call
	var features [Features]float32
	for at := 0; at < len(guesses); {
		first := guesses[at]
		for calls = calls[:0]; at < len(guesses) && (guesses[at] == first || guesses[at].entry < entries); at++ {
			for _, rule := range set.byOutput[guesses[at].entry] {
				calls = append(calls, call{rule: rule, guessed: guesses[at].logit})
			}
		}
		calls = set.addWords(calls, r, &clauses[first.clause], int(first.entry-entries))
		set.answer(calls, &clauses[first.clause], &features)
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
func (set *ruleSet) answer(calls []call, c *clause, features *[Features]float32) {
	expanded := false
	for index := range calls {
		called := &calls[index]
		switch rule := &set.rules[called.rule]; {
		case rule.Centre != nil:
			called.logit = rule.byNearness(c, called.guessed) + called.word
		case rule.Adapted:
			if !expanded {
				matrix.FromBytes(features[:matrix.Filters], c.filters[:])
				matrix.Scale(features[matrix.Filters:], meaningGain, c.meaning[:])
				expanded = true
			}
			called.logit = rule.Bias + adapted(c, builtin().logit(rule.output, features[:]), *called)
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

// addWords adds to a clause's calls those of its words.
func (set *ruleSet) addWords(calls []call, r *Reviews, c *clause, side int) []call {
	if set.byStem[side] == nil {
		return calls
	}
	for _, id := range r.corpus.TokensOf(c.Span) {
		if mark := r.cutter.markOf(id); set.marked[mark/64]>>(mark%64)&1 == 0 {
			continue
		}
		for _, use := range set.byStem[side][r.corpus.Words[id].Stem] {
			if at := slices.IndexFunc(calls, func(known call) bool { return known.rule == use.rule }); at >= 0 {
				calls[at].word = max(calls[at].word, use.weight)
			} else {
				calls = append(calls, call{rule: use.rule, guessed: unguessed, word: use.weight})
			}
		}
	}
	return calls
}
