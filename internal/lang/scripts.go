package lang

import "unicode"

// IsUnspaced reports a script that does not mark where its words end.
func IsUnspaced(r rune) bool {
	return r >= 0xe00 && (0x4e00 <= r && r <= 0x9fff || unicode.Is(unicode.Han, r) || isKana(r) || unicode.Is(unicode.Thai, r))
}

// IsHiragana reports the script of Japanese particles and endings.
func IsHiragana(r rune) bool { return 0x3041 <= r && r <= 0x309f }

// IsKatakana reports the script of Japanese loan words.
func IsKatakana(r rune) bool { return 0x30a1 <= r && r <= 0x30ff && r != '・' }

func isKana(r rune) bool { return IsHiragana(r) || IsKatakana(r) }

// IsHangul reports a Korean syllable.
func IsHangul(r rune) bool { return '가' <= r && r <= '힣' }
