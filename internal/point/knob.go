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
	"floor": &leastLogit, "rating": &perRating, "sent": &perSentiment, "usent": &usualSentiment, "match": &leastMatch, "shared": &mostShared,
	"shift": &shiftShare, "mshift": &mostShift, "pull": &pull, "near": &usualNearness, "fit": &leastFit, "sure": &leastSureness, "like": &leastLikeness,
	"any": &leastAny, "lnear": &leastNear, "steep": &steepness, "ww": &wordWeight, "expl": &mostExplained, "tight": &leastTight, "many": &leastMeanAny, "new": &unlistedOn, "lname": &leastName, "acap": &anyCap, "aw": &anyWeight,
	"cover": &coverShare, "split": &splitShare, "srank": &splitRank,
}
