package theme

import (
	"slices"
	"strings"
	"testing"

	"github.com/chorus/chorus/internal/text"
)

func analyze(t *testing.T, texts ...string) *text.Corpus {
	t.Helper()
	corpus, err := text.NewAnalyzer().Analyze(t.Context(), texts, 1)
	if err != nil {
		t.Fatal(err)
	}
	return corpus
}

func mentions(t *testing.T, theme Theme, document string) bool {
	t.Helper()
	found, err := NewMatcher([]Theme{theme}).Match(t.Context(), analyze(t, document), 1)
	if err != nil {
		t.Fatal(err)
	}
	return len(found) > 0
}

func TestWordsCountOnlyInTheirThemesSense(t *testing.T) {
	for name, c := range map[string]struct{ yes, no []string }{
		"price": {
			[]string{"Way overpriced.", "It costs too much.", "The driver doubled the fare.", "Fares are high."},
			[]string{"Classic Italian fare.", "Avoid at all costs.", "It fared well on the trip.", "Non so cosa fare con questo telefono."},
		},
		"cancellation": {[]string{"The driver cancelled twice."}, []string{"The noise cancelling is superb.", "Good noise-cancellation.", "It cancels out the hum."}},
		"wait":         {[]string{"We had to wait an hour.", "The queue was long."}, []string{"I can't wait to wear it!", "Cant wait!", "I could hardly wait.", "Add a film to my queue."}},
		"delivery":     {[]string{"Fast shipping.", "It was delivered late."}, []string{"We saw a cruise ship."}},
		"staff":        {[]string{"The employees were rude.", "A kind crew."}, []string{"A soft crew neck."}},
		"defects":      {[]string{"It broke in a week.", "It stopped working."}, []string{"I broke down and bought one.", "I broke them in quickly."}},
		"manager":      {[]string{"Both managers came."}, []string{"I managed to open it."}},
		"battery life": {[]string{"The batteries drain."}, []string{"It changed my life."}},
		"로그인":          {[]string{"로그인에서 오류가 나요"}, nil},
		"雰囲気":          {[]string{"雰囲気が良いです"}, []string{"気分が良いです"}},
	} {
		theme := Called(text.NewAnalyzer(), name)
		for _, document := range slices.Concat(c.yes, c.no) {
			if got := mentions(t, theme, document); got != slices.Contains(c.yes, document) {
				t.Errorf("%q mentions %s: %v", document, name, got)
			}
		}
	}
}

func TestKeywordsCountInEverySense(t *testing.T) {
	theme := WithKeywords(text.NewAnalyzer(), "mine", "wait, no comment")
	if !mentions(t, theme, "I can't wait.") || !mentions(t, theme, "They said no comment to me.") || mentions(t, theme, "The queue was long.") {
		t.Errorf("%+v does not match its own words alone", theme)
	}
}

func TestDiscover(t *testing.T) {
	for want, documents := range map[string]string{
		"front desk, towels": "The front desk was rude.|Our towels were thin, and the front desk ignored us.|Great front desk!|The towels were wet.|No towels in this hotel.|" +
			"I love this hotel.|My wife hated this hotel.|My wife agrees.|My wife slept well at this hotel.",
		"zip":      "The zip is stuck. Can't wait to return it.|The zip was stiff but I can't wait to wear it.|Nice zip. I cannot wait for the summer.",
		"akku":     "Der Akku ist schwach, das neue Modell auch.|Der Akku war leer, ein neues Gerät.|Leider ist der Akku defekt, die neue Version.",
		"batterie": "La batterie est faible, cela ne va pas.|Cela dit, la batterie est bonne.|Cela ne dure pas, la batterie est morte.",
		"доставка": "Это ужас, доставка опаздывает и это раздражает.|Доставка очень быстрая, это радует и не раздражает.|После доставки это быстро раздражает.",
		"kargo":    "Kargo çok hızlı geldi, gayet memnunum.|Kargo çok yavaş geldi ama gayet güzel.|Kargo biraz geç geldi, gayet iyi.",
		"배송":       "배송이 너무 느려서 정말 싫어요|배송도 빠르고 정말 너무 좋아요|배송을 정말 너무 기다렸어요",
		"雰囲気":      "雰囲気が本当に良いです。|本当に雰囲気は最高でした。|雰囲気も本当に素敵です。",
		"包装":       "因为包装很差，所以退货。|包装太好，所以喜欢，因为快。|包装很严实，因为贵所以好。",
	} {
		var names []string
		for _, theme := range Discover(analyze(t, strings.Split(documents, "|")...), Search{Count: 8, Complains: func(int) bool { return false }}) {
			names = append(names, theme.Name)
		}
		if slices.Sort(names); strings.Join(names, ", ") != want {
			t.Errorf("got %q, want %s", names, want)
		}
	}
}

func TestProductsNameAndKnownThemesAreNotFound(t *testing.T) {
	corpus := analyze(t, "The kettle is loud and the lid is stiff; the cord is short.", "The kettle was fine, the lid was not, nor the cord.",
		"A good kettle, a poor lid and a poor cord.")
	found := Discover(corpus, Search{
		Count: 8, OwnNames: []string{"Acme Kettle with Lid"}, Known: []Theme{WithKeywords(text.NewAnalyzer(), "power", "cord")},
		Complains: func(int) bool { return true },
	})
	if len(found) != 1 || found[0].Name != "lid" {
		t.Errorf("got %+v, want the lid alone", found)
	}
}
