package change

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/chorus/chorus/codebook"
	"github.com/chorus/chorus/internal/engine"
	"github.com/chorus/chorus/internal/model"
	"github.com/chorus/chorus/internal/opinion"
	"github.com/chorus/chorus/internal/point"
	"github.com/chorus/chorus/internal/quotability"
	"github.com/chorus/chorus/internal/text"
	"github.com/chorus/chorus/internal/trend"
)

// A scan looks for bursts: complaints whose nearest neighbours in meaning are mostly recent. It is a scan
// statistic (Kulldorff, 1997), and finds what is worded in too many ways for discovery to make a point of.
//
// A neighbourhood is shaped by the clauses of both periods, blind to which is which. The dates only
// choose among neighbourhoods, so the choice is paid for by correcting for their number.
type scan struct {
	// gripes has the earlier documents' clauses that complain, and then the recent ones'. A document's stand together.
	gripes []gripe
	// documents counts the earlier and the recent that were read, and complaining those with a gripe.
	documents   [2]int
	complaining int
	// usual is the direction of the mean meaning, which says only what is reviewed.
	usual model.Meaning
}

type gripe struct {
	meaning model.Meaning
	// doubt is what is taken off its nearness for not plainly complaining.
	doubt    float32
	document int
	recent   bool

	read     *engine.Read
	sentence int32
	span     text.Span
}

// add takes the clauses that discovery read of the recent documents, or else of the earlier.
func (s *scan) add(read *engine.Read, recent bool, keep func(document int) bool) {
	corpus, anyComplaint, last := read.Corpus(), int32(point.BuiltinCatalogue().Any(opinion.Negative)), -1
	counted := make([]bool, len(corpus.Documents))
	read.Sampled(func(c *point.Clause) {
		document := int(corpus.Sentences[c.Sentence].Document)
		if !keep(document) {
			return
		}
		s.documents[one(recent)] += one(!counted[document])
		counted[document] = true
		if at := slices.IndexFunc(c.Odds, func(o point.Odds) bool { return o.Output == anyComplaint }); at >= 0 && c.Odds[at].Logit >= -1 {
			s.complaining, last = s.complaining+one(document != last), document
			s.gripes = append(s.gripes, gripe{c.Meaning, point.Doubt(c.Odds[at].Logit) / point.Steepness, s.complaining, recent, read, c.Sentence, c.Span})
			s.usual.Add(1, &c.Meaning)
		}
	})
}

// A burst is the documents with a clause from some nearness to a centre on, the nearest first.
type burst struct {
	centre  model.Meaning
	least   float32
	members []neighbour
	logP    float64
}

type neighbour struct {
	*gripe
	nearness float32
}

// bursts returns as points the few that may be more than chance.
func (s *scan) bursts() (points []candidate) {
	const mostBursts, promising = 6, 0.5
	s.usual.Normalize()
	var all []burst
	for _, seed := range s.seeds() {
		if b := s.grow(seed); b.logP+math.Log(s.tries()) < math.Log(promising) {
			all = append(all, b)
		}
	}
	slices.SortStableFunc(all, func(a, b burst) int { return cmp.Compare(a.logP, b.logP) })
	taken := map[int]bool{}
	for _, b := range all {
		shared := 0
		for _, member := range b.members {
			shared += one(taken[member.document])
		}
		if 3*shared > len(b.members) || len(points) == mostBursts {
			continue
		}
		for _, member := range b.members {
			taken[member.document] = true
		}
		points = append(points, s.pointOf(b))
	}
	return points
}

// tries is about the number of neighbourhoods that differ: a few sizes around each document.
func (s *scan) tries() float64 {
	const sizes, fewest = 5, 1000
	return float64(max(sizes*s.complaining, fewest))
}

func (s *scan) unusual(meaning model.Meaning) model.Meaning {
	meaning.Add(-meaning.Dot(&s.usual), &s.usual)
	meaning.Normalize()
	return meaning
}

// seeds returns the recent clauses that have more neighbours among the recent than among as many earlier ones.
func (s *scan) seeds() (seeds []model.Meaning) {
	const mostCompared, mostSeeds, leastNear, tooAlike = 800, 16, 0.35, 0.7
	split := slices.IndexFunc(s.gripes, func(g gripe) bool { return g.recent })
	if split <= 0 {
		return nil
	}
	earlier, recent := s.gripes[:split], s.gripes[split:]
	// The documents are in the order of a hash, by product, so even steps are a fair sample.
	thinned := func(all []gripe, size int) (some []*gripe) {
		for index := range min(size, len(all)) {
			some = append(some, &all[index*len(all)/min(size, len(all))])
		}
		return some
	}
	some := thinned(recent, mostCompared)
	others := thinned(earlier, len(some))
	weight := float32(len(some)) / float32(len(others))
	type seed struct {
		centre  model.Meaning
		promise float32
	}
	all := make([]seed, len(some))
	for index, g := range some {
		centre := s.unusual(g.meaning)
		mass := func(gripes []*gripe) (sum float32) {
			for _, other := range gripes {
				if other.document != g.document {
					sum += max(0, centre.Dot(&other.meaning)-other.doubt-leastNear)
				}
			}
			return sum
		}
		now, before := mass(some), float32(weight*mass(others))
		all[index] = seed{centre, (now - before) / float32(math.Sqrt(float64(before+0.5)))}
	}
	slices.SortStableFunc(all, func(a, b seed) int { return cmp.Compare(b.promise, a.promise) })
	for _, next := range all {
		if len(seeds) < mostSeeds && !slices.ContainsFunc(seeds, func(kept model.Meaning) bool { return kept.Dot(&next.centre) > tooAlike }) {
			seeds = append(seeds, next.centre)
		}
	}
	return seeds
}

// grow moves a centre to the mean of its nearest documents a few times, and returns the most recent of their neighbourhoods.
func (s *scan) grow(centre model.Meaning) (best burst) {
	const steps, shaping, fewest = 4, 16, 6
	for range steps {
		nearest, recent := s.nearest(&centre), 0
		for index, n := range nearest {
			recent += one(n.recent)
			// An edge is drawn between two documents, and not between copies of one sentence.
			if index+1 < fewest || index+1 == len(nearest) || nearest[index+1].nearness == n.nearness || !n.recent {
				continue
			}
			var e excess
			e.add(contrast{trend.Share{Documents: recent, Of: s.documents[1]}, trend.Share{Documents: index + 1 - recent, Of: s.documents[0]}})
			if logP := e.logP(); logP < best.logP {
				best = burst{centre, (n.nearness + nearest[index+1].nearness) / 2, nearest[:index+1], logP}
			}
		}
		centre = model.Meaning{}
		for _, n := range nearest[:min(len(nearest), shaping)] {
			centre.Add(1, &n.meaning)
		}
		centre = s.unusual(centre)
	}
	return best
}

// nearest returns the documents around a centre, each by its nearest clause, the nearest first.
func (s *scan) nearest(centre *model.Meaning) (found []neighbour) {
	const most, leastNear = 100, 0.3
	for index := range s.gripes {
		g := &s.gripes[index]
		switch n, last := (neighbour{g, centre.Dot(&g.meaning) - g.doubt}), len(found)-1; {
		case n.nearness < leastNear:
		case last < 0 || found[last].document != g.document:
			found = append(found, n)
		case n.nearness > found[last].nearness:
			found[last] = n
		}
	}
	slices.SortStableFunc(found, func(a, b neighbour) int { return cmp.Compare(b.nearness, a.nearness) })
	return append(found[:min(len(found), most)], neighbour{new(gripe), leastNear})
}

// pointOf names a burst by a recent clause that is near its centre, short, and reads well alone.
func (s *scan) pointOf(b burst) candidate {
	const usualWords, perWord, cutShort = 9, 0.03, 0.1
	c := candidate{Polarity: opinion.Negative, tries: s.tries(), burst: true}
	rule := point.Rule{Bias: -point.Steepness * b.least, Centre: new(model.Meaning)}
	rule.Centre.Add(point.Steepness, &b.centre)
	var judge *quotability.Judge
	best := math.Inf(-1)
	for _, member := range b.members {
		if !member.recent {
			continue
		}
		corpus := member.read.Corpus()
		if judge == nil {
			judge = quotability.New(corpus)
		}
		whole := corpus.Sentences[member.sentence].Span
		merit := float64(member.nearness) + judge.Of(int(member.sentence))/4 -
			perWord*float64(max(0, member.span.To-member.span.From-usualWords)) - cutShort*float64(one(member.span != whole))
		if merit > best {
			quote := member.read.Quote(member.sentence)
			start, end := corpus.Locate(quote.Text, whole, member.span)
			best, c.Name, c.private = merit, asName(quote.Text[start:end]), quote.Private
		}
	}
	c.ID, c.Rules = codebook.IDOf(c.Name), []point.Rule{rule}
	return c
}

func asName(clause string) string {
	const longest = 100
	if runes := []rune(clause); len(runes) > longest {
		clause = string(runes[:longest])
		clause = clause[:cmp.Or(strings.LastIndexByte(clause, ' ')+1, len(clause))]
	}
	clause = strings.TrimRight(clause, " .,;:!。！")
	first, size := utf8.DecodeRuneInString(clause)
	return string(unicode.ToUpper(first)) + clause[size:]
}
