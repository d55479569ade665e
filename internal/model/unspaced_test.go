package model

import (
	"math/rand/v2"
	"testing"
)

func TestTheRunIndexRulesOutNoPiece(t *testing.T) {
	v, random := &Builtin().Vocabulary, rand.New(rand.NewPCG(1, 2))
	var keys []string
	for rest := v.keys[1:]; len(rest) > 0; rest = rest[1+int(rest[0])+4:] {
		if key := rest[1:][:rest[0]]; isOfUsualCharacters(key) {
			keys = append(keys, string(key))
		}
	}
	for _, key := range keys {
		run := key + keys[random.IntN(len(keys))]
		want, size := v.longest("", run, longestUnspaced)
		if piece, characters := v.longestInRun(v.runIndex(), []byte(run)); piece != want || characters*characterBytes != size {
			t.Fatalf("%s: got piece %d of %d characters, want %d of %d bytes", run, piece, characters, want, size)
		}
	}
	if len(keys) < 1000 {
		t.Errorf("only %d pieces were tried", len(keys))
	}
}
