package lang

import "testing"

func TestKoreanStems(t *testing.T) {
	for stem, words := range map[string][]string{
		"로그인": {"로그인", "로그인이", "로그인을", "로그인에서도"}, "배터리": {"배터리가", "배터리는"}, "디스플레이": {"디스플레이", "디스플레이가"},
		"속도": {"속도", "속도가", "속도도"}, "앱": {"앱이", "앱을"}, "설치": {"설치했어요", "설치하고"}, "해상도": {"해상도", "해상도가"},
		"직원": {"직원들이"}, "이메일": {"이메일로", "이메일을"}, "wifi": {"wifi가"},
	} {
		for _, word := range words {
			if got := Stem(word, Korean); got != stem {
				t.Errorf("%s: stem %s, want %s", word, got, stem)
			}
		}
	}
}
