package quotability

import (
	"strings"
	"testing"
)

func TestAnOpenMarkIsFoundAtAnyPlace(t *testing.T) {
	for length := 2; length < 60; length++ {
		plain := strings.Repeat("a", length)
		for at := 1; at < length; at++ {
			for mark, want := range map[string]bool{"(": true, ")": true, `"`: true, "://": true, "()": false, ":": false, "é": false} {
				if sentence := plain[:at] + mark + plain[at:]; isUntidy(sentence) != want {
					t.Errorf("%q: want %t", sentence, want)
				}
			}
		}
	}
}
