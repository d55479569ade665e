package redact

import "testing"

func TestContactsAreMasked(t *testing.T) {
	for mask, secrets := range map[string][]string{
		"[e-mail]": {
			"jo.doe+shop@mail.example.com", "josé@correo.example", "jo%40example.com", "jo%2540example%2Ecom", "jo&#64;example.com", `jo\u0040example.com`,
			`jo\@example.com`, "jo=40example.com", "ｊｏ＠ｅｘａｍｐｌｅ．ｃｏｍ", "jo [at] example [dot] com", "jo(at)example.com", "jo at example dot com",
			"jo at gmail.com", "jo @ example.com", "jo\u200b@example.com",
		},
		"[phone]": {
			"(555) 010-4477", "555-010-4477", "555.010.4477", "5550104477", "+44 20 7946 0958", "+1 (555) 010 4477", "06 12 34 56 78", "010-4477",
			"+91-98765-43210", "030/1234567", "1-800-555-0199", "555 – 010 – 4477", "612 345 000", "+1 415\u200e 555\u200e 0134", "０３-５５５５-０１３４",
			"０３ー５５５５ー０１３４", "٠٥٠ ٥٥٥ ٠١٣٤", "۰۹۱۲۵۵۵۰۱۳۴", "९८७६५ ४३२१०", "一三八五五五五〇一三四", "415\u202f555\u202f0134", "4 1 5 5 5 5 0 1 3 4",
			"%2B1%20415%20555%200134", "555-01-34", "(+34) 612 345 000", "55501342",
		},
		"[card]":    {"4111 1111 1111 1111", "3782-822463-10005", "**** 4242", "XXXX-XXXX-XXXX-4242"},
		"[account]": {"GB82 WEST 1234 5698 7654 32", "DE89370400440532013000", "FR14 2004 1010 0505 0001 3M02 606"},
	} {
		for _, secret := range secrets {
			if got := Text("Reach me (on " + secret + "), thanks."); got != "Reach me (on "+mask+"), thanks." {
				t.Errorf("%s: got %q", secret, got)
			}
		}
	}
}

func TestNumbersAreMaskedByWhatNamesThem(t *testing.T) {
	for text, want := range map[string]string{
		"My account no. 1234567 is locked": "My account no. [account] is locked",
		"Account AB-123456 was closed":     "Account [account] was closed",
		"the card ending in 2021 failed":   "the card ending in [account] failed",
		"sort code 20-45-77":               "sort code [account]",
		"Kundennummer: 554433":             "Kundennummer: [account]",
		"卡号是６２２２０２":                        "卡号是[account]",
	} {
		if got := Text(text); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestOtherNumbersAreSpared(t *testing.T) {
	for _, public := range []string{
		"Bought on 2024-01-15 for $1,299.99", "On 15/01/2024 10:30 it broke", "From 2019-2021, 10/10", "Version 4.512.100 is 5 @ best",
		"It cost €1.299.000", "Stayed 12.05.2019 - 14.05.2019", "Rooms 101, 102, 103", "1920x1080 at 60 Hz", "Sizes 8 10 12 14", "In 2018 2019 2020",
		"Bought at amazon.com", "I opened the account in 2019", "My card was charged 12000 rupees", "100% happy & 20% off", "1 000 000 000 stars", "一二三楼都很吵",
	} {
		if got := Text(public); got != public {
			t.Errorf("got %q", got)
		}
	}
}

func TestTheWritersOwnValuesAreMasked(t *testing.T) {
	for _, c := range []struct{ private, text, want string }{
		{"José García", "I am JOSE  GARCIA, ask for Mr García or josé.", "I am [name], ask for Mr [name] or [name]."},
		{"Will Mark", "Will buy again; it left a mark. Signed, Mark", "Will buy again; it left a mark. Signed, [name]"},
		{"John Lee", "this is john, still asleep", "this is [name], still asleep"},
		{"Amazon Customer", "Amazon customer service is slow", "Amazon customer service is slow"},
		{"12 Elm Street", "Left at 12, Elm street, on the street", "Left at [private], on the street"},
		{"55-0134", "Ring 55 0134 or 550134", "Ring [private] or [private]"},
		{"王小明", "我是王小明啊", "我是[name]啊"},
		{"김민수", "김민수입니다", "[name]입니다"},
		{"jo@example.com", "Write to jo@example.com, for example", "Write to [e-mail], for example"},
	} {
		if got := Text(c.text, "", c.private); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}
