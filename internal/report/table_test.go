package report

import "testing"

func TestTableAlignsAndKeepsTextText(t *testing.T) {
	table := Table{Title: "Scores", Labels: 1, Header: []string{"name", "F1"}}
	table.Add("电池|\x1b", "12.5")
	table.Add("b")
	for format, want := range map[Format]string{
		Text:     "Scores\n\nname      F1\n电池|\ufffd  12.5\nb\n",
		Markdown: "**Scores**\n\n| name | F1 |\n|---|--:|\n| 电池\\|\ufffd | 12.5 |\n| b |  |\n",
	} {
		if got := table.Draw(format); got != want {
			t.Errorf("%s:\n%s\nwant:\n%s", format, got, want)
		}
	}
}
