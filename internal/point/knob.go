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
	"same": &leastSame, "felt": &leastFelt, "ext": &mostToExtend, "bonus": &alikeToSureness, "nfelt": &leastNameFelt, "pull": &pull, "kept": &leastKept, "kids": &leastForChildren, "ll": &leastLogit, "alone": &nearAlone, "with": &nearWithWord, "toname": &alikeToName, "lname": &leastName, "nany": &leastNameAny,
}
