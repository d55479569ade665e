package chorus_test

import (
	"context"
	"fmt"
	"log"

	"github.com/chorus/chorus"
)

var reviews = []chorus.Document{
	{Text: "The battery lasts for weeks. Great screen too.", Rating: new(5.0)},
	{Text: "Great screen but awful battery.", Rating: new(3.0)},
	{Text: "The screen is sharp and the battery is excellent.", Rating: new(5.0)},
	{Text: "I love the screen.", Rating: new(4.0)},
}

func ExampleSummarize() {
	report, err := chorus.Summarize(context.Background(), reviews, chorus.Options{Sentences: 1})
	if err != nil {
		log.Fatal(err)
	}
	group := report.Groups[0]
	fmt.Printf("%s (row %d)\n", group.Sentences[0].Text, group.Sentences[0].Row)
	for _, theme := range group.Themes {
		fmt.Printf("%s: %d reviews, %d negative\n", theme.Name, theme.Documents, theme.Negative)
	}
	// Output:
	// The screen is sharp and the battery is excellent. (row 3)
	// screen: 4 reviews, 0 negative
	// battery: 3 reviews, 1 negative
}

func ExampleSummarizer() {
	// Make one and share it: it is safe for concurrent use.
	complaints, err := chorus.New(chorus.Options{About: "battery", Polarity: chorus.Negative})
	if err != nil {
		log.Fatal(err)
	}
	report, err := complaints.Summarize(context.Background(), reviews)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(report.Groups[0].Sentences[0].Text)
	// Output: Great screen but awful battery.
}
