package sentiment

import (
	"testing"

	"github.com/chorus/chorus/internal/text"
)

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

// The first release had no name for Vietnamese, called all Cyrillic Russian, and did not stem Korean.
func TestAWordNetworkKeepsItsLanguagesAndStems(t *testing.T) {
	network := newWordNetwork([]text.Language{"", "ru"}, 0, new(weights), newWordTable(map[string]embedding{"배송" + stemMark: {1}}))
	if !network.Reads("vi") || !network.Reads("uk") || network.Reads("fa") || network.Reads("pl") {
		t.Error("it reads other languages than it did")
	}
	if _, found := network.words.findWord(&text.Word{Text: "배송이", Stem: "배송", Language: "ko"}); found {
		t.Error("a Korean word was found by its stem")
	}
}
