package input_test

import (
	"context"
	"fmt"
	"log"

	"github.com/chorus/chorus"
	"github.com/chorus/chorus/input"
)

func ExampleRead() {
	ctx := context.Background()
	export, err := input.Read(ctx, input.Options{}, "../examples/reviews.csv")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(export.Notes[0])

	result, err := chorus.Summarize(ctx, export.Documents, chorus.Options{RatingScale: export.Scale})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(result.Groups), "products")
	// Output:
	// text "review", product "product", rating "rating", date "date"
	// 3 products
}
