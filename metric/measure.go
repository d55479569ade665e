package metric

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A Measure names a way to score a summary. Besides the constants there are
// "rouge3" to "rouge9", and "rougeS" and "rougeSU" with any skip after them, or
// none for no limit.
type Measure string

// The measures. Each is described at the Scorer's method of the same name, or
// in the package's overview.
const (
	Rouge1      Measure = "rouge1"
	Rouge2      Measure = "rouge2"
	RougeL      Measure = "rougeL"
	RougeLsum   Measure = "rougeLsum"
	RougeS4     Measure = "rougeS4"
	RougeSU4    Measure = "rougeSU4"
	BLEU        Measure = "bleu"
	Cosine      Measure = "cosine"
	UnitOverlap Measure = "overlap"
	LCS         Measure = "lcs"
	LSA         Measure = "lsa"
	// PyramidScore needs Case.Units.
	PyramidScore Measure = "pyramid"
	GETS1        Measure = "gets1"
	GETS2        Measure = "gets2"
	GETSL        Measure = "getsL"
	// These count repeated n-grams, as version 1.0.0 of that scorer did.
	GETSCounted1 Measure = "getsCounted1"
	GETSCounted2 Measure = "getsCounted2"
)

// ParseMeasures checks the names of measures and drops repeats. Three names
// stand for lists: "rouge" for ROUGE-1, 2, L and Lsum, "gets" for the GETS
// paper's three, and "all" for those and ROUGE-S4, SU4, BLEU, cosine, unit
// overlap, LCS and LSA.
func ParseMeasures(names ...string) ([]Measure, error) {
	var measures []Measure
	for _, name := range names {
		named := []Measure{Measure(name)}
		switch name {
		case "rouge":
			named = usualMeasures()
		case "gets":
			named = []Measure{GETS1, GETS2, GETSL}
		case "all":
			named = append(usualMeasures(), RougeS4, RougeSU4, BLEU, Cosine, UnitOverlap, LCS, LSA, GETS1, GETS2, GETSL)
		}
		for _, measure := range named {
			if _, err := measure.define(); err != nil {
				return nil, err
			}
			if !slices.Contains(measures, measure) {
				measures = append(measures, measure)
			}
		}
	}
	return measures, nil
}

func usualMeasures() []Measure { return []Measure{Rouge1, Rouge2, RougeL, RougeLsum} }

// Single reports whether the measure is one number, with no precision or recall.
func (m Measure) Single() bool {
	return !strings.HasPrefix(string(m), "rouge") && !strings.HasPrefix(string(m), "gets")
}

type tokenizer int

const (
	rougeTokens tokenizer = iota
	getsTokens
	bleuTokens
	tokenizers
)

func (t tokenizer) split(s *Scorer, text string) Text {
	switch t {
	case getsTokens:
		return s.tokenizeGETS(text)
	case bleuTokens:
		return s.tokenizeBLEU(text)
	default:
		return s.Tokenize(text)
	}
}

// A definition says how to work a measure out against one reference. BLEU and
// Pyramid, which take a case whole, have no compare.
type definition struct {
	tokens  tokenizer
	compare func(s *Scorer, summary, reference Text) Score
}

func (m Measure) define() (definition, error) {
	family := strings.TrimRight(string(m), "0123456789")
	number, err := strconv.Atoi(string(m[len(family):]))
	if err != nil {
		family, number = string(m), AnySkip
	}
	with := func(compare func(*Scorer, Text, Text, int) Score) func(*Scorer, Text, Text) Score {
		return func(s *Scorer, a, b Text) Score { return compare(s, a, b, number) }
	}
	similarity := func(compare func(*Scorer, Text, Text) float64) func(*Scorer, Text, Text) Score {
		return func(s *Scorer, a, b Text) Score { return single(compare(s, a, b)) }
	}
	switch {
	case family == "rouge" && 1 <= number && number <= 9:
		return definition{rougeTokens, with((*Scorer).RougeN)}, nil
	case family == "rougeS":
		return definition{rougeTokens, with((*Scorer).RougeS)}, nil
	case family == "rougeSU":
		return definition{rougeTokens, with((*Scorer).RougeSU)}, nil
	}
	switch m {
	case RougeL:
		return definition{rougeTokens, (*Scorer).RougeL}, nil
	case RougeLsum:
		return definition{rougeTokens, (*Scorer).RougeLsum}, nil
	case Cosine:
		return definition{rougeTokens, similarity((*Scorer).Cosine)}, nil
	case UnitOverlap:
		return definition{rougeTokens, similarity((*Scorer).UnitOverlap)}, nil
	case LSA:
		return definition{rougeTokens, similarity((*Scorer).LSA)}, nil
	case LCS:
		return definition{rougeTokens, func(s *Scorer, a, b Text) Score { return single(float64(s.LCS(a, b))) }}, nil
	case GETS1, GETS2:
		return definition{getsTokens, with((*Scorer).getsRougeN)}, nil
	case GETSCounted1, GETSCounted2:
		return definition{getsTokens, with((*Scorer).RougeN)}, nil
	case GETSL:
		return definition{getsTokens, (*Scorer).getsRougeL}, nil
	case BLEU:
		return definition{tokens: bleuTokens}, nil
	case PyramidScore:
		return definition{}, nil
	}
	return definition{}, fmt.Errorf("unknown measure %q; choose from rouge1 to rouge9, rougeL, rougeLsum, rougeS, rougeSU "+
		"(these two with a skip, as in rougeSU4, or none), bleu, cosine, overlap, lcs, lsa, pyramid, gets1, gets2, getsL, "+
		"getsCounted1, getsCounted2, and the lists rouge, gets and all", string(m))
}
