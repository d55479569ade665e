package main

import (
	"fmt"
	"runtime/debug"
	"strings"
	"testing"

	"github.com/chorus/chorus"
)

func TestSentencesListsEveryRowOfASampledGroup(t *testing.T) {
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(-1))
	const rows = 32_000 // a little more than 64MB can rank at once
	input := "text\n" + strings.Repeat("The battery is awful.\nThe screen is great.\n", rows/2)
	flags := []string{"-", "--input-format", "csv", "--memory", "64MB", "--keywords", "power=battery"}

	group := pipedJSON[chorus.Report](t, input, append([]string{"summarize"}, flags...)...).Groups[0]
	if got := fmt.Sprint(group.Notes, group.Themes); group.Documents != rows || !strings.Contains(got, "sample") || !strings.Contains(got, "{power  16000 0 16000") {
		t.Errorf("%d documents, %s", group.Documents, got)
	}
	listed, said, _ := piped(t, input, append([]string{"sentences", "--theme", "power", "--format", "jsonl"}, flags...)...)
	if got := strings.Count(listed, "\n"); got != rows/2 {
		t.Errorf("listed %d rows: %s", got, said)
	}
}
