package method

import (
	_ "embed"
	"strconv"
	"strings"
	"sync"

	"github.com/chorus/chorus/internal/lang"
	"github.com/chorus/chorus/internal/text"
)

// The one setting of consensus, chosen on the review sets of docs/results.md
// and by reading its output.
const (
	// usualLength is the length in words of a sentence in a person's summary.
	usualLength = 11.0
	// terseness is the length that a draft is revised towards, as a share of
	// its usual one, where no words are asked for. The whole favours padding.
	terseness = 0.5

	// shortestWorthy is the length below which being shorter is no merit.
	shortestWorthy = 5.0

	// loneVoice is what is left of a word that only one person uses.
	loneVoice = 0.1
	// pairRate and pairWorth scale the rate and the worth of a pair of words.
	pairRate  = 0.7
	pairWorth = 1.2
	// usualWords is the weight of the words that any summary uses, and
	// usualVoices the number of documents at which the group's own halve it.
	usualWords  = 0.7
	usualVoices = 15.0
	// repeatWorth is what saying a topical word again is worth.
	repeatWorth = 0.8
	// pointWorth is the gain of a new point that every document makes.
	pointWorth = 0.4

	// The merit of a sentence that takes no side, makes no point, makes a point
	// that few share, repeats a point, or is on a side that has its share.
	meritNeutral = 0.7
	meritVague   = 0.85
	meritRare    = 0.4
	meritStale   = 0.8
	meritCrowded = 0.75
	// meritTypical is how far merit ranges with how well a sentence puts its point.
	meritTypical = 0.3
	// leadBonus favours the opening of a lone document.
	leadBonus = 0.6
)

// carryOvers say how much more or less often than its reviews a summary uses the words of a list.
var carryOvers = [...]struct {
	list string
	rate float32
}{{}, {"never", 0}, {"seldom", 0.35}, {"less", 0.8}, {"more", 1.2}, {"much more", 1.5}}

var carryOverOfStem = sync.OnceValue(func() map[string]uint8 {
	places := map[string]uint8{}
	for place := uint8(1); int(place) < len(carryOvers); place++ {
		for stem := range (lang.List{Subject: "summaries", Name: carryOvers[place].list}).Words(text.English) {
			places[stem] = place
		}
	}
	return places
})

// A habit is how summaries use a word: its stem's number among the usual ones, above a byte for its place in carryOvers.
type habit uint32

var habitMemo = text.NewMemo()

func habitOf(word *text.Word) habit { return habit(word.Recall(habitMemo, workOutHabit)) }

func workOutHabit(word *text.Word) uint32 {
	return uint32(usual().stems[word.Stem])<<8 | uint32(carryOverOfStem()[word.Stem])
}

func (h habit) usualStem() int { return int(h >> 8) }

// carryOver is the share of a word's rate in reviews that a summary has.
// Reviews tell a story in the first person; summaries say what the
// product is like. A lone document's summary may well be a story.
func (h habit) carryOver(word *text.Word, alone bool) float32 {
	if place := uint8(h); place > 0 && !alone {
		return carryOvers[place].rate
	}
	if word.Stop {
		return 0.5
	}
	return 1
}

//go:generate go run ./summarywords summarywords.txt ../../../shared/data/eval/fewsum-amazon.train.jsonl ../../../shared/data/eval/fewsum-yelp.train.jsonl

// summaryWords has the rate, in summaries that people wrote, of each stem or
// pair of stems that they use whatever the product. It is measured on the
// training references of FewSum (Bražinskas, Lapata and Titov, 2020).
//
//go:embed summarywords.txt
var summaryWords string

type usualRates struct {
	// stems numbers the stems of the table from 1.
	stems   map[string]int
	phrases []usualPhrase
}

// A usualPhrase is a pair of stems, or one stem if second is negative.
type usualPhrase struct {
	first, second int
	rate          float32
}

var usual = sync.OnceValue(func() (rates usualRates) {
	rates.stems = map[string]int{"": 0}
	number := func(stem string) int {
		if _, known := rates.stems[stem]; !known {
			rates.stems[stem] = len(rates.stems)
		}
		return rates.stems[stem]
	}
	for line := range strings.Lines(summaryWords) {
		phrase, figure, _ := strings.Cut(strings.TrimSpace(line), "\t")
		rate, _ := strconv.ParseFloat(figure, 32)
		first, second, isPair := strings.Cut(phrase, " ")
		entry := usualPhrase{number(first), -1, float32(rate)}
		if isPair {
			entry.second = number(second)
		}
		rates.phrases = append(rates.phrases, entry)
	}
	return rates
})
