package main

import (
	"io"
	"strings"
	"testing"
)

func TestSentencesWritesSimilarities(t *testing.T) {
	const reviews = "product,text\nlamp,The lamp is bright.\nlamp,A lamp with a thin cord.\ncord,The cord frayed.\n"
	for _, c := range []struct {
		flags, out string
		code       int
	}{
		{"--where product=lamp", "sentence,file,row,text,1,2\n1,stdin,2,The lamp is bright.,0,0.25\n2,stdin,3,A lamp with a thin cord.,0.25,0\n", 0},
		{"", "", exitFailure},
		{"--where product=lamp --format json", "", exitUsage},
		{"--where product=lamp --about cord", "", exitUsage},
	} {
		var out strings.Builder
		args := strings.Fields("sentences - --similarities --similarity jaccard " + c.flags)
		if code := run(t.Context(), args, streams{strings.NewReader(reviews), &out, io.Discard}); code != c.code || out.String() != c.out {
			t.Errorf("%q: exit %d and %q, want %d and %q", c.flags, code, out.String(), c.code, c.out)
		}
	}
}
