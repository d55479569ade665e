package metric

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
)

func near(a, b float64) bool { return math.Abs(a-b) < 1e-9 }

func mustEvaluate(t testing.TB, cases []Case, measures ...Measure) []Result {
	t.Helper()
	results, err := Evaluate(t.Context(), cases, Options{Measures: measures})
	if err != nil {
		t.Fatal(err)
	}
	return results
}

func TestScoresWorkedByHand(t *testing.T) {
	for _, c := range []struct {
		measure            Measure
		summary, reference string
		precision, recall  float64
	}{
		{Rouge1, "The batteries LASTED.", "battery lasts long", 2. / 3, 2. / 3},
		{Rouge1, "good good good", "good food", 1. / 3, 1. / 2},
		{Rouge1, "café don’t 😀", "caf don t", 1, 1},
		{Rouge1, "well I never did see it ツ", "well I never did see it", 1, 1},
		{Rouge1, "", "anything", 0, 0},
		{Rouge2, "a b\nc d", "b c", 1. / 3, 1},
		{"rouge3", "a b", "a b", 0, 0},
		{RougeL, "c d\na b", "a b\nc d", 1. / 2, 1. / 2},
		{RougeLsum, "c d\na b", "a b\nc d", 1, 1},
		{RougeLsum, "a b f g h\na c h i e", "a b c d e", 4. / 10, 4. / 5},
		{"rougeS", "cats chase small mice", "cats hunt small mice", 3. / 6, 3. / 6},
		{"rougeS", "c b a", "a b c", 0, 0},
		{"rougeSU", "c b a", "a b c", 3. / 6, 3. / 6},
		{"rougeS1", "a x c y z d", "a c d", 1. / 9, 1. / 3},
		{Rouge2, "今天天气很好", "今天天气不错", 3. / 5, 3. / 5},
		{Rouge1, "iPhone很好", "iphone不好", 2. / 3, 2. / 3},
		{Rouge1, "Отличная батарея", "отличная цена и экран", 1. / 2, 1. / 4},
		{Rouge1, "ΚΑΛΌΣ", "καλός", 1, 1},
		{Rouge1, "बहुत अच्छा", "बहुत बुरा", 1. / 2, 1. / 2},
		{Cosine, "a a b", "a c", 2 / math.Sqrt(10), 2 / math.Sqrt(10)},
		{UnitOverlap, "a a b", "a c", 1. / 3, 1. / 3},
		{LCS, "a x b c", "a b y c", 3, 3},
		{LSA, "a b\na b\nc", "a b", 1, 1},
		{LSA, "a b\na b\nc", "c", 0, 0},
		{GETS1, "Good good good, food.", "good food", 2. / 4, 1},
		{GETSCounted1, "Good good good, food.", "good food good", 2. / 4, 2. / 3},
		{GETS2, "a b. a b", "a b c", 1. / 2, 1. / 2},
		{GETSL, "b a. c", "a b c", 2. / 3, 2. / 3},
		// Precisions of 4/5, 3/4, 2/3 and 1/2, and five words where there should be six.
		{BLEU, "a b c d!", "a b c d e.", math.Exp(-0.2) * math.Pow(0.2, 0.25), math.Exp(-0.2) * math.Pow(0.2, 0.25)},
	} {
		got := mustEvaluate(t, []Case{{Summary: c.summary, References: []string{c.reference}}}, c.measure)[0]
		if !near(got.Precision, c.precision) || !near(got.Recall, c.recall) {
			t.Errorf("%s(%q, %q) = %v, want %v and %v", c.measure, c.summary, c.reference, got.Score, c.precision, c.recall)
		}
	}
}

func TestATextScoresOneAgainstItself(t *testing.T) {
	for _, text := range []string{"The battery lasts for weeks.", "送餐很快，味道也不错", "電池がとても長持ちします", "อาหารอร่อยมาก", "배송이 정말 빠르고 좋아요", "الخدمة ممتازة والطعام لذيذ"} {
		cases := []Case{{Summary: text, References: []string{text}}}
		for _, result := range mustEvaluate(t, cases, Rouge1, Rouge2, RougeL, RougeLsum, RougeS4, RougeSU4, BLEU, Cosine, UnitOverlap, LSA) {
			if !near(result.F1, 1) {
				t.Errorf("%s of %q = %v", result.Measure, text, result.F1)
			}
		}
	}
}

func TestPorter(t *testing.T) {
	for pair := range strings.FieldsSeq(`caresses:caress ponies:poni ties:tie died:die spied:spi freed:freed refereed:refere feed:feed
		hopping:hop hoping:hope falling:fall sized:size used:use happy:happi enjoy:enjoy skies:sky dying:die news:news
		relational:relat conditionally:condit geology:geolog hopefully:hope electricity:electr adoption:adopt
		opinion:opinion controlling:control generalization:gener`) {
		word, want, _ := strings.Cut(pair, ":")
		if got := porter(word); got != want {
			t.Errorf("porter(%q) = %q, want %q", word, got, want)
		}
	}
}

func randomText(random *rand.Rand, words, vocabulary int) string {
	var text strings.Builder
	for range words {
		fmt.Fprintf(&text, "w%d%c", random.IntN(vocabulary), " \n"[random.IntN(100)/99])
	}
	return text.String()
}

// plainLCS fills the whole table, and returns the places in a that it matches.
func plainLCS(a, b []int32) (places []int) {
	table := make([][]int, len(a)+1)
	for i := range table {
		table[i] = make([]int, len(b)+1)
		for j := 1; i > 0 && j <= len(b); j++ {
			if table[i][j] = max(table[i-1][j], table[i][j-1]); a[i-1] == b[j-1] {
				table[i][j] = table[i-1][j-1] + 1
			}
		}
	}
	for i, j := len(a), len(b); i > 0 && j > 0; {
		switch {
		case a[i-1] == b[j-1]:
			i, j, places = i-1, j-1, append(places, i-1)
		case table[i][j-1] > table[i-1][j]:
			j--
		default:
			i--
		}
	}
	return places
}

func plainUnion(a, b Text) (words []int32) {
	for _, line := range a.lines {
		var places []int
		for _, other := range b.lines {
			places = append(places, plainLCS(line, other)...)
		}
		slices.Sort(places)
		for _, place := range slices.Compact(places) {
			words = append(words, line[place])
		}
	}
	return words
}

// plainOverlap scores the units that units lists.
func plainOverlap(a, b Text, units func([]int32) [][3]int32) Score {
	inA, inB, left, matches := units(a.words), units(b.words), map[[3]int32]int{}, 0
	for _, unit := range inA {
		left[unit]++
	}
	for _, unit := range inB {
		if left[unit]--; left[unit] >= 0 {
			matches++
		}
	}
	return scoreOf(matches, len(inA), len(inB))
}

func TestFastMeasuresEqualPlainOnes(t *testing.T) {
	trigrams := func(words []int32) (units [][3]int32) {
		for i := 0; i+3 <= len(words); i++ {
			units = append(units, [3]int32(words[i:]))
		}
		return units
	}
	skip4 := func(words []int32) (units [][3]int32) {
		for i := range words {
			for j := i + 1; j < len(words) && j-i-1 <= 4; j++ {
				units = append(units, [3]int32{words[i], words[j]})
			}
		}
		return units
	}
	var s Scorer
	random := rand.New(rand.NewPCG(3, 4))
	for round := range 200 {
		text := func() Text { return s.Tokenize(randomText(random, random.IntN(2*round+1), 2+round%40)) }
		a, b := text(), Join(text(), text())
		if got, want := s.LCS(a, b), len(plainLCS(a.words, b.words)); got != want {
			t.Fatalf("round %d: LCS = %d, want %d", round, got, want)
		}
		if got, want := s.unionLCS(a, b), plainUnion(a, b); !slices.Equal(got, want) {
			t.Fatalf("round %d: union = %v, want %v", round, got, want)
		}
		if got, want := s.RougeN(a, b, 3), plainOverlap(a, b, trigrams); got != want {
			t.Fatalf("round %d: ROUGE-3 = %v, want %v", round, got, want)
		}
		if got, want := s.RougeS(a, b, 4), plainOverlap(a, b, skip4); got != want {
			t.Fatalf("round %d: ROUGE-S4 = %v, want %v", round, got, want)
		}
	}
}

func TestPyramid(t *testing.T) {
	// Four references have 12 units between them, so the ideal summary has three and weighs 4+3+2.
	weighted := []Unit{{1, true}, {4, true}, {2, false}, {3, false}, {1, true}, {1, false}}
	if got := Pyramid(weighted, 4); !near(got, 6./9) {
		t.Errorf("weighted = %v, want 6/9", got)
	}
	if got := Pyramid([]Unit{{Present: true}, {}, {}, {}}, 1); got != 0.25 {
		t.Errorf("one reference = %v, want 0.25", got)
	}
}

func randomCases(n int) (cases []Case) {
	random := rand.New(rand.NewPCG(5, 6))
	for range n {
		cases = append(cases, Case{Summary: randomText(random, 60, 300), References: []string{randomText(random, 50, 300), randomText(random, 70, 300)}})
	}
	return cases
}

func TestWorkersDoNotChangeResults(t *testing.T) {
	measures, _ := ParseMeasures("all")
	one, _ := Evaluate(t.Context(), randomCases(200), Options{Measures: measures, Workers: 1})
	many, _ := Evaluate(t.Context(), randomCases(200), Options{Measures: measures, Workers: 5})
	if len(one) != len(measures) || !reflect.DeepEqual(one, many) {
		t.Error("results differ")
	}
}

func TestEvaluateRefuses(t *testing.T) {
	good := Case{Summary: "a", References: []string{"a"}, Units: []Unit{{}}}
	for want, bad := range map[string]Case{
		"case 2: there is no reference":    {Summary: "a"},
		"case 2: a text has 50001 words":   {Summary: strings.Repeat("a ", MaxWords+1), References: good.References},
		"case 2: the pyramid score needs ": {Summary: "a", References: good.References},
	} {
		_, err := Evaluate(t.Context(), []Case{good, bad}, Options{Measures: []Measure{Rouge1, PyramidScore}})
		if err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	for _, name := range []string{"rouge0", "rouge10", "rougeS-1", "bleu4", "gets3", ""} {
		if _, err := ParseMeasures(name); err == nil {
			t.Errorf("%q was accepted", name)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Evaluate(ctx, []Case{good}, Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("after cancelling, got %v", err)
	}
}

func BenchmarkEvaluate(b *testing.B) {
	cases := randomCases(1000)
	for b.Loop() {
		mustEvaluate(b, cases)
	}
}
