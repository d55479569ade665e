package sentiment

import "testing"

// Each folder is a small model that a release wrote, and the scores are that release's.
func TestEveryReleasedFormatReadsAsItDid(t *testing.T) {
	for format, scores := range map[string][2]float64{"1": {-0.24, 0.0281}, "2": {-0.034757316, -0.43975744}} {
		model, err := Load("testdata/formats/" + format)
		if err != nil {
			t.Fatal(err)
		}
		for i, sentence := range []string{"The battery is excellent.", "The lid broke and it leaks."} {
			if got := read(t, model, sentence).Score; !near(got, scores[i]) {
				t.Errorf("format %s: %q scores %v, not %v", format, sentence, got, scores[i])
			}
		}
	}
}
