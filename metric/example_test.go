package metric_test

import (
	"context"
	"fmt"
	"log"

	"github.com/chorus/chorus/metric"
)

func ExampleRouge() {
	scores, err := metric.Rouge("The battery lasted for weeks.", "The batteries last a long time.")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.2f\n", scores[metric.Rouge1])
	// Output: {0.60 0.50 0.55}
}

func ExampleEvaluate() {
	cases := []metric.Case{
		{Summary: "The room was clean and quiet.", References: []string{"The room was clean.", "A quiet, clean room."}},
		{Summary: "送餐很快", References: []string{"送餐很慢"}},
	}
	results, err := metric.Evaluate(context.Background(), cases, metric.Options{
		Measures: []metric.Measure{metric.Rouge2, metric.RougeSU4, metric.BLEU},
	})
	if err != nil {
		log.Fatal(err)
	}
	for _, result := range results {
		fmt.Printf("%s %.2f\n", result.Measure, result.F1)
	}
	// Output:
	// rouge2 0.52
	// rougeSU4 0.51
	// bleu 0.44
}

// A search tokenizes each text once, and scores them in any combination.
func ExampleScorer() {
	var scorer metric.Scorer
	reference := scorer.Tokenize("The screen is sharp.\nThe speaker is weak.")
	screen, speaker := scorer.Tokenize("A sharp screen."), scorer.Tokenize("The speaker is weak.")
	fmt.Println(scorer.RougeN(screen, reference, 1).Recall)
	fmt.Println(scorer.RougeN(metric.Join(screen, speaker), reference, 1).Recall)
	// Output:
	// 0.25
	// 0.75
}

func ExamplePyramid() {
	units := []metric.Unit{{Weight: 2, Present: true}, {Weight: 1}, {Weight: 1}}
	fmt.Printf("%.2f\n", metric.Pyramid(units, 2))
	// Output: 0.67
}
