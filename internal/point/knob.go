package point

import (
	"os"
	"strconv"
)

func Knob(name string, value float64) float32 {
	if s := os.Getenv("K_" + name); s != "" {
		value, _ = strconv.ParseFloat(s, 64)
	}
	return float32(value)
}

var Debug map[string]string

var Knobs = map[string]*float32{
	"rating": &perRating, "sent": &perSentiment, "usent": &usualSentiment, "shared": &mostShared, "rn": &shareOut, "lany": &leastAny, "lguess": &leastGuess,
	"shift": &shiftShare, "fit": &leastFit, "sure": &leastSureness, "like": &leastLikeness, "low": &lowestLogit, "lw": &listedWords, "scale": &perScale,
	"cover": &coverShare, "split": &splitShare, "srank": &splitRank, "new": &unlistedOn, "sided": &leastSided, "alike": &leastAlike, "expl": &mostExplained,
	"same": &leastSame, "felt": &leastFelt, "ext": &mostToExtend, "bonus": &alikeBonus, "nfelt": &leastNameFelt, "pull": &pull, "at": &pullAt, "mf": &massFloor, "few": &fewU, "ll": &leastLogit, "alone": &nearAlone, "with": &nearWithWord, "kin": &leastKin, "lname": &leastName, "nany": &leastNameAny,
}

func Top(r *Reviews, document int) (lines []string) {
	r.prepare()
	var p passage
	var ss []int32
	for s := r.corpus.Documents[document].From; s < r.corpus.Documents[document].To; s++ {
		ss = append(ss, s)
	}
	p.read(r, ss, &builtin().everyColumn)
	for i, c := range p.clauses {
		line := ""
		for _, t := range r.corpus.TokensOf(c.Span) {
			line += r.corpus.Words[t].Text + " "
		}
		for _, g := range p.guesses {
			if int(g.clause) == i && g.logit > -2 && int(g.entry) < len(builtin().Entries) {
				line += "<" + builtin().Entries[g.entry].ID + " " + strconv.FormatFloat(float64(g.logit), 'f', 1, 32) + ">"
			}
		}
		lines = append(lines, line)
	}
	return
}

var Dump = os.Getenv("DUMP") != ""
