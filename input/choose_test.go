package input

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/chorus/chorus/internal/column"
)

// madeUp writes a table of 60 reviews of 3 products. A column is "name:content".
func madeUp(columns string) string {
	var names []string
	rows := make([][]string, 60)
	for column := range strings.SplitSeq(columns, ",") {
		name, content, _ := strings.Cut(column, ":")
		names = append(names, name)
		for i := range rows {
			rows[i] = append(rows[i], map[string]string{
				"prose":   fmt.Sprintf("It worked well for %d days and then the lid came off.", i),
				"long":    fmt.Sprintf("Dear customer %d we are very sorry to hear of this and hope that you will write to our team about it soon.", i),
				"heading": fmt.Sprintf("Broke on day %d", i),
				"product": []string{"Steel Kettle", "Desk Lamp", "Oak Stool"}[i%3],
				"code":    []string{"B01", "B02", "B03"}[i%3],
				"brand":   []string{"Acme", "Acme", "Birch"}[i%3],
				"person":  fmt.Sprintf("user%d", i/2),
				"serial":  fmt.Sprint(1000 + i),
				"stars":   fmt.Sprint(1 + i%5),
				"other":   fmt.Sprint(1 + i%4),
				"stated":  fmt.Sprintf("%d.0 out of 5 stars", 1+i%5),
				"mean":    []string{"4.5", "3.9", "4"}[i%3],
				"whole":   []string{"4", "3", "4"}[i%3],
				"votes":   fmt.Sprint(i*i - 5),
				"date":    fmt.Sprintf("2024-03-%02d", 1+i%28),
				"later":   fmt.Sprintf("2024-04-%02d", 1+i%20),
				"unix":    fmt.Sprint(1_700_000_000 + 86400*i),
			}[content])
		}
	}
	var text strings.Builder
	if names[0] != "" {
		rows = slices.Insert(rows, 0, names)
	}
	for _, row := range rows {
		text.WriteString(strings.Join(row, ",") + "\n")
	}
	return text.String()
}

func TestColumnChoice(t *testing.T) {
	// A choice is "title+text|group|rating|date", or the option and candidates of a doubt.
	for columns, want := range map[string]string{
		"reviewerID:person,asin:code,reviewText:prose,overall:stars,summary:heading,unixReviewTime:unix":          "summary+reviewText|asin|overall|unixReviewTime",
		"Id:serial,ProductId:code,UserId:person,ProfileName:person,Score:stars,Time:unix,Text:prose":              "+Text|ProductId|Score|Time",
		"review_id:serial,product_id:code,product_title:product,star_rating:stars,review_body:prose":              "+review_body|product_title|star_rating|",
		"id:code,name:product,brand:brand,reviews.rating:stars,reviews.text:prose,reviews.username:person":        "+reviews.text|name|reviews.rating|",
		"name:product,asins:code,dateAdded:later,reviews.date:date,reviews.title:heading,reviews.text:prose":      "reviews.title+reviews.text|name||reviews.date",
		"Hotel_Name:product,Average_Score:mean,Negative_Review:prose,Positive_Review:prose,Reviewer_Score:stars":  "+Negative_Review+Positive_Review|Hotel_Name|Reviewer_Score|",
		"REVIEWTEXT:prose,PRODUCTNAME:product,STARRATING:stars":                                                   "+REVIEWTEXT|PRODUCTNAME|STARRATING|",
		"Produkt:product,Bewertung:stars,Kommentar:prose,Datum:date":                                              "+Kommentar|Produkt|Bewertung|Datum",
		"produit:product,note:stars,avis:prose":                                                                   "+avis|produit|note|",
		"content:prose,replyContent:long,at:date,repliedAt:later":                                                 "+content|||at",
		"what they said:prose,response:long":                                                                      "+what they said|||",
		"blurb:prose,Response from the owner:long,owner_answer:long":                                              "+blurb|||",
		"respondent:person,response:prose":                                                                        "+response|||",
		"product:product,description:long,review:prose":                                                           "+review|product||",
		"product:product,rating:mean,text:prose":                                                                  "+text|product||",
		"product:product,rating:mean,score:stars,text:prose":                                                      "+text|product|score|",
		"product:product,rating:whole,score:stars,text:prose":                                                     "+text|product|score|",
		"product:product,rating:whole,food_rating:stars,text:prose":                                               "+text|product|rating|",
		"How likely are you to recommend us? (0-10):stars,Why did you give that score?:prose":                     "+Why did you give that score?||How likely are you to recommend us? (0-10)|",
		"product:product,stars:whole,rating:stars,text:prose":                                                     "+text|product|rating|",
		"product:product,product_rating:whole,avg_rating:mean,rating_count:other,text:prose":                      "+text|product||",
		"overall_rating:stars,food_rating:other,value_rating:other,content:prose":                                 "+content||overall_rating|",
		"name:person,review_id:serial,text:prose":                                                                 "+text|||",
		"title:heading,selftext:prose,score:votes":                                                                "title+selftext|||",
		"sku:code,title:product,review:prose":                                                                     "+review|title||",
		"alpha:stated,beta:prose,gamma:date,delta:other":                                                          "+beta||alpha|gamma",
		":product,:stars,:heading,:long,:date":                                                                    "column 3+column 4|column 1|column 2|column 5",
		"subject:product,status:brand,description:product,comment:prose,retrieval_date:date":                      "subject+comment|||",
		"group:product,text:prose":                                                                                "+text|group||",
		"product:product,product_brand:brand,age_group:code,text:prose":                                           "+text|product||",
		"text:prose,comment:long":                                                                                 "text? text, comment",
		"text:prose,rating:stars,stars:other":                                                                     "rating? rating, stars",
		"text:prose,hotel:product,restaurant:brand":                                                               "group-by? hotel, restaurant",
		"text:prose,created:date,published:later":                                                                 "+text|||",
		"What did you like best about it?:prose,Any other comments or ideas for us?:long,How old are you?:serial": "+What did you like best about it?+Any other comments or ideas for us?|||",
	} {
		got := ""
		in, docs, err := read(t, "a.csv", madeUp(columns), Options{})
		if doubt, ok := errors.AsType[*ColumnError](err); ok && doubt.Ambiguous {
			got = doubt.Option + "? " + strings.Join(doubt.Candidates, ", ")
		} else if err == nil && len(docs) == 60 {
			c := in.Layouts[0].Columns
			got = strings.Join([]string{c.Title + "+" + strings.Join(c.Text, "+"), c.Group, c.Rating, c.Date}, "|")
		}
		if got != want {
			t.Errorf("%s\n got %s (%v)\nwant %s", columns, got, err, want)
		}
	}
}

// "Note" is a score in French, and a score is no field.
func TestWordsRunTogetherAreReadInOneLanguage(t *testing.T) {
	const question = "How often do you use the notebook?"
	in, _, err := read(t, "a.csv", madeUp("text:prose,Kunderating:stars,notebook:code,"+question+":brand"), Options{Fields: true})
	if err != nil {
		t.Fatal(err)
	}
	if c := in.Layouts[0].Columns; c.Rating != "Kunderating" || !slices.Equal(c.Fields, []string{"notebook", question}) {
		t.Errorf("the rating is %q, and the fields %q", c.Rating, c.Fields)
	}
}

func TestColumnsAskedFor(t *testing.T) {
	const table = "Item,Stars,\"Good, or bad?\",More Words,when\nLamp,2,Dim.,And dear.,2024-03-14\n"
	checkReads(t, []reads{
		{name: "a name with a comma", file: "a.csv", content: table, opts: Options{Text: []string{"Good, or bad?"}}, want: []string{"2|Lamp|2|2024-03-14|Dim."}},
		{name: "a list, by number and in any case", file: "a.csv", content: table, opts: Options{Text: []string{"3,more_words"}}, want: []string{"2|Lamp|2|2024-03-14|Dim.\n\nAnd dear."}},
		{name: "none", file: "a.csv", content: table, opts: Options{Text: []string{"3"}, GroupBy: None, Rating: None, Date: None}, want: []string{"2||||Dim."}},
		{name: "by rating", file: "a.csv", content: table, opts: Options{Text: []string{"3"}, GroupBy: "stars"}, want: []string{"2|2|2|2024-03-14|Dim."}},
		{name: "by file", file: "in/shop.csv", content: table, opts: Options{Text: []string{"3"}, GroupBy: column.ByFile}, want: []string{"2|shop|2|2024-03-14|Dim."}},
		{name: "missing", file: "a.csv", content: table, opts: Options{Text: []string{"body"}}, err: `a.csv: --text: no column is named "body"; the columns are: "Item", "Stars"`},
		{name: "no ratings in it", file: "a.csv", content: table, opts: Options{Text: []string{"3"}, Rating: "item"}, err: `row 2: --rating: "Lamp"`},
		{name: "no dates in it", file: "a.csv", content: table, opts: Options{Text: []string{"3"}, Date: "item"}, err: `row 2: --date: "Lamp"`},
	})
}

// The evidence is in a few rows of thousands, so no sample would be sure to hold it.
func TestChoiceIgnoresRowOrder(t *testing.T) {
	rows := []string{`{"body":"Late but fine.","stars":"8/10","date":"25/03/2024","headline":"Slow","item":"Lamp"}`}
	for i := range 5000 {
		rows = append(rows, fmt.Sprintf(`{"date":"01/02/2024","body":"Review number %d."}`, i))
	}
	const want = `text "headline" + "body", product "item", rating "stars", date "date" (dmy) 1-10`
	random := rand.New(rand.NewPCG(3, 4))
	for range 5 {
		in, _, err := read(t, "a.jsonl", strings.Join(rows, "\n"), Options{})
		if got := fmt.Sprint(in, " ", in.Scale); err != nil || got != want {
			t.Fatalf("got %s, %v; want %s", got, err, want)
		}
		random.Shuffle(len(rows), func(i, j int) { rows[i], rows[j] = rows[j], rows[i] })
	}
}

func TestChoiceIsTheSameWhenStreamed(t *testing.T) {
	lines := `{"text":"Dim.","product":"Lamp","stars":1}\n{"text":"Fine.","product":"Lamp","stars":4}\n`
	lines = strings.ReplaceAll(lines+strings.Repeat(`{"text":"Good.","product":"Stool","stars":5,"rating":4}\n{"text":"Bad.","product":"Stool","stars":2,"rating":3}\n`, 3), `\n`, "\n")
	for _, kept := range []int64{1, 0} {
		_, _, err := read(t, "a.jsonl", lines, Options{Limits: Limits{KeptBytes: kept}})
		if doubt, ok := errors.AsType[*ColumnError](err); !ok || len(doubt.Candidates) != 2 {
			t.Errorf("keeping %d bytes: got %v, want a doubt between two ratings", kept, err)
		}
	}
}

func TestMeaningsAndMistakes(t *testing.T) {
	const products = "product,text\nOak Stool,Firm.\noak  stool ,Low.\nTrail Earbuds,Loud.\nb1,Odd.\nB1,Even.\n"
	checkReads(t, []reads{
		{name: "pros and cons", file: "a.csv", content: "cons,pros\nPrice,Screen\nNone,\"Light\n\nQuiet\"\n",
			want: []string{"2||||Cons: Price\n\nPros: Screen", "3||||Pros: Light\n\nPros: Quiet"}},
		{name: "spellings", file: "a.csv", content: products, note: `as one: "Oak Stool" and "oak  stool"` + "\nids that differ only in case are counted apart",
			want: []string{"2|Oak Stool|||Firm.", "3|oak  stool|||Low.", "4|Trail Earbuds|||Loud.", "5|b1|||Odd.", "6|B1|||Even."}},
		{name: "a name in any spelling", file: "a.csv", content: products, opts: Options{Where: []string{"product=OAK STOOL"}}, note: "left out 3",
			want: []string{"2|Oak Stool|||Firm.", "3|oak  stool|||Low."}},
		{name: "an id in its own case", file: "a.csv", content: products, opts: Options{Where: []string{"product=b1"}, GroupBy: None}, note: "left out 4", want: []string{"5||||Odd."}},
		{name: "another value in any case", file: "a.csv", content: "version,text\nV2,Firm.\nv3,Low.\n", opts: Options{Where: []string{"version=v2"}}, note: "left out 1", want: []string{"2||||Firm."}},
		{name: "a name beside its id, in two spellings", file: "a.csv", content: "asin,name,text\n" + strings.Repeat("B1,Lamp,Dim.\n", 3) + "B1,lamp,Low.\n", note: "as one",
			want: []string{"2|Lamp|||Dim.", "3|Lamp|||Dim.", "4|Lamp|||Dim.", "5|lamp|||Low."}},
		{name: "no such value", file: "a.csv", content: products, opts: Options{Where: []string{"product=earbuds"}},
			err: `no product is "earbuds"; its values include "Trail Earbuds", "B1", "Oak Stool"`},
		{name: "no sheets", file: "a.csv", content: products, opts: Options{Sheet: "One"}, err: "a.csv: this is not an xlsx workbook"},
		{name: "DOS, named", file: "a.txt", content: "A fine caf\x82.", opts: Options{Encoding: "cp850"}, want: []string{"1||||A fine café."}},
	})
}

func TestAHeaderGivesTheScale(t *testing.T) {
	for header, want := range map[string]string{"Score (0-10)": "0-10", "Stars 1 to 7": "1-7", "rating_1-3": "1-5", "rating 2021-22": "1-5"} {
		in, _, err := read(t, "a.csv", "text,"+header+"\nDim lamp.,2\nFine lamp.,4\n", Options{})
		if err != nil || in.Scale.String() != want {
			t.Errorf("%s: got %+v, %v", header, in, err)
		}
	}
}
