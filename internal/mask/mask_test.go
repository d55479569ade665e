package mask

import "testing"

func TestMask(t *testing.T) {
	for _, private := range []string{
		"jo.doe+shop@mail.example.com", "josé@correo.example", "(555) 010-4477", "555-010-4477", "555.010.4477", "5550104477",
		"+44 20 7946 0958", "+1 (555) 010 4477", "06 12 34 56 78", "010-4477", "+91-98765-43210", "030/1234567", "1-800-555-0199", "555 – 010 – 4477",
	} {
		if got := (Masker{}).Text("Reach me (at " + private + "), thanks."); got != "Reach me (at [phone]), thanks." && got != "Reach me (at [e-mail]), thanks." {
			t.Errorf("%s: got %q", private, got)
		}
	}
	for _, public := range []string{
		"Bought on 2024-01-15 for $1,299.99", "On 15/01/2024 10:30 it broke", "From 2019-2021, 10/10", "Version 4.512.100 is 5 @ best",
		"It cost €1.299.000", "Stayed 12.05.2019 - 14.05.2019", "Rooms 101, 102, 103", "1920x1080 at 60 Hz", "Sizes 8 10 12 14", "In 2018 2019 2020",
	} {
		if got := (Masker{}).Text(public); got != public {
			t.Errorf("got %q", got)
		}
	}
}
