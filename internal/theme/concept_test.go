package theme

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/chorus/chorus/internal/text"
)

func discover(t *testing.T, documents ...string) (names []string) {
	t.Helper()
	for _, theme := range Discover(analyze(t, documents...), Search{Count: 8, Complains: func(int) bool { return false }}) {
		names = append(names, theme.Name)
	}
	slices.Sort(names)
	return names
}

func TestANameInAnyLanguageCountsThemAll(t *testing.T) {
	documents := map[string]string{
		"account": "They closed my account.", "Konto": "Mein Konto wurde ohne Grund gesperrt.", "compte": "Ils ont fermé tous mes comptes.",
		"cuenta": "Me han bloqueado la cuenta sin motivo.", "conto": "Mi hanno chiuso il conto senza motivo.", "conta": "Bloquearam a minha conta e não explicam.",
		"rekening": "Ze hebben mijn rekening zomaar geblokkeerd.", "аккаунт": "Не могу получить доступ к аккаунту.", "hesap": "Hesabım sebepsiz yere kapatıldı ve açılmıyor.",
		"账户": "我的账户被冻结了。", "口座": "口座が凍結されました。", "계좌": "계좌를 갑자기 막았어요",
	}
	for name := range documents {
		// Spark ships a theme as JSON.
		var theme Theme
		if shipped, err := json.Marshal(Called(text.NewAnalyzer(), name)); err != nil || json.Unmarshal(shipped, &theme) != nil {
			t.Fatalf("%s cannot be shipped: %v", name, err)
		}
		for _, document := range documents {
			if !mentions(t, theme, document) {
				t.Errorf("%q does not mention %s", document, name)
			}
		}
	}
}

func TestKindsCountAndRelatedWordsDoNot(t *testing.T) {
	for name, c := range map[string]struct{ yes, no []string }{
		"food":      {[]string{"Great pizza.", "The sushi was warm.", "Das Hähnchen war leider sehr trocken."}, []string{"Tastefully furnished.", "We came for dinner.", "A rude waiter."}},
		"pizza":     {[]string{"ピザが冷めていました。"}, []string{"The food was cold.", "The sushi was warm."}},
		"service":   {[]string{"Our waitress vanished.", "Los camareros son muy amables."}, []string{"Great pizza."}},
		"staff":     {[]string{"A rude waiter."}, []string{"Slow service."}},
		"breakfast": {[]string{"Le petit déjeuner est très bon."}, []string{"Dinner was fine.", "Lunch was fine.", "La cena estaba muy buena."}},
		"screen":    {[]string{"La pantalla es muy pequeña."}, []string{"The keyboard is stiff.", "Die Tastatur ist leider zu laut."}},
		"login":     {[]string{"I cannot log in."}, []string{"The logout is hidden.", "I cannot log out."}},
		"camera":    {[]string{"La fotocamera è davvero ottima."}, []string{"La camera era sporca e il letto scomodo."}},
		"pain":      {[]string{"It eased my pain."}, []string{"Le pain est très bon et le vin aussi."}},
		"taste":     {[]string{"味が薄いです。"}, []string{"意味がわかりません。"}},
	} {
		theme := Called(text.NewAnalyzer(), name)
		for _, document := range slices.Concat(c.yes, c.no) {
			if got := mentions(t, theme, document); got != slices.Contains(c.yes, document) {
				t.Errorf("%q mentions %s: %v", document, name, got)
			}
		}
	}
}

func TestAThemeIsRankedInAllLanguagesAndNamedInTheCommonest(t *testing.T) {
	got := discover(t, "La batterie est vraiment trop faible.", "Je ne suis pas du tout contente.", "The battery is weak.", "Der Akku ist leider viel zu schwach.")
	if !slices.Equal(got, []string{"batterie"}) {
		t.Errorf("got %q", got)
	}
}

func TestAKindIsShownOnlyIfItIsNotMostOfItsTheme(t *testing.T) {
	food, pizza := slices.Repeat([]string{"The food was good."}, 6), slices.Repeat([]string{"The pizza was good."}, 4)
	if got := discover(t, slices.Concat(food, pizza)...); !slices.Equal(got, []string{"food", "pizza"}) {
		t.Errorf("got %q, want both", got)
	}
	if got := discover(t, slices.Concat(food, pizza, pizza, pizza)...); !slices.Equal(got, []string{"pizza"}) {
		t.Errorf("got %q, want pizza alone", got)
	}
}

func TestFunctionWordsThatStandAsNounsDoAreNoThemes(t *testing.T) {
	for want, documents := range map[string]string{
		"kargo": "Açıkçası çok beğendim, kargo çok hızlı.|Açıkçası çok şaşırdım, kargo biraz yavaş.|Kargo çok iyi, açıkçası biraz korktum.",
		"包装":    "包装很差，估计不会再点了。|估计太忙了，包装很乱。|包装太简单，估计也没人管。",
	} {
		if got := discover(t, strings.Split(documents, "|")...); !slices.Equal(got, []string{want}) {
			t.Errorf("got %q, want %s", got, want)
		}
	}
}
