package input

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chorus/chorus"
)

// roles writes the choices as "title+text|group|rating|scale|date".
func roles(in *Input) string {
	c := in.Layouts[0].Columns
	text := strings.TrimPrefix(c.Title+"+"+strings.Join(c.Text, "+"), "+")
	return strings.Join([]string{text, c.Group, c.Rating, in.Scale.String(), c.Date}, "|")
}

func openFile(t *testing.T, path string, opts Options) (*Input, []chorus.Document) {
	t.Helper()
	in, err := Open(t.Context(), []string{"../testdata/" + path}, nil, opts)
	if err != nil {
		t.Fatal(err)
	}
	defer in.Close()
	docs, err := in.All(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return in, docs
}

func TestOtherToolsNeedNoFlags(t *testing.T) {
	stars := []float64{5, 2, 4, 1, 5, 3, 4, 1, 5, 2, 4, 5}
	companysWords := regexp.MustCompile("Thank you for|efund(er| abuser)|not refund|chargeback|troublemaker|difficult|month free|User error")
	for name, want := range map[string]string{
		"airbnb.csv":                  "comments|listing_id||0-0|date",
		"alchemer.csv":                "Please explain your answer.+What is the one thing we should fix first?||Overall, how would you rate your stay?|1-5|Date Submitted",
		"apify-amazon.csv":            "reviewTitle+reviewDescription|productAsin|ratingScore|1-5|date",
		"apify-maps.json":             "text|title|stars|1-5|publishedAtDate",
		"app-store-connect.json":      "data.attributes.title+data.attributes.body||data.attributes.rating|1-5|data.attributes.createdDate",
		"appfollow.csv":               "Title+Review|App Name|Rating|1-5|Date",
		"bazaarvoice.json":            "Results.Title+Results.ReviewText+Results.Cons+Results.Pros|Results.ProductId|Results.Rating|1-5|Results.SubmissionTime",
		"booking-extranet.csv":        "Review title+Positive review+Negative review||Review score|1-10|Review date",
		"bright-data.csv":             "review_header+review_text|product_name|rating|1-5|review_posted_date",
		"capterra.csv":                "Title+Comments+Pros+Cons|Product|Overall Rating|1-5|Date",
		"culture-amp.csv":             "Comment||Rating|1-5|Submitted at",
		"delighted.csv":               "Comment||Score|0-10|Response Timestamp",
		"etsy.json":                   "message||star_rating|1-5|date_reviewed",
		"facebook.json":               "data.review_text||data.recommendation_type|0-1|data.created_time",
		"freshdesk.json":              "subject+description_text|||0-0|created_at",
		"g2.csv":                      "Title+What do you like best?+What do you dislike?+What problems are you solving with the product?|Product|Star Rating|1-5|Submitted At",
		"glassdoor.csv":               "headline+pros+cons+advice_to_management|firm|overall_rating|1-5|date_review",
		"google-business.json":        "reviews.comment||reviews.starRating|1-5|reviews.createTime",
		"google-forms.csv":            "What did you enjoy most?+What could we do better?+Any other comments?||Overall, how satisfied were you with the event?|1-5|Timestamp",
		"google-formulare.csv":        "Was hat Ihnen gut gefallen?+Was können wir verbessern?||Wie zufrieden waren Sie insgesamt?|1-5|Zeitstempel",
		"gorgias.jsonl":               "messages.body_text|||0-0|messages.created_datetime",
		"help-scout.json":             "threads.body|||0-0|createdAt",
		"helpdesk-messages.csv":       "body|||0-0|created_at",
		"hotjar.csv":                  "Message||Emotion (1-5)|1-5|Date Submitted",
		"intercom.json":               "conversations.source.body||conversations.conversation_rating.rating|1-5|conversations.created_at",
		"jira-service-management.csv": "Summary+Description||Satisfaction rating|1-5|Created",
		"jotform.csv":                 "Comments or suggestions||Service quality rating|1-5|Submission Date",
		"judge-me.csv":                "title+body|product_handle|rating|1-5|review_date",
		"limesurvey.csv":              "G01Q02. What did you like about the library?+G01Q03. What should we change?||G01Q01. How satisfied are you with the library?|1-5|submitdate. Date submitted",
		"microsoft-forms.csv":         "What went well?+What did not go well?||How would you rate the training?|1-5|Completion time",
		"okendo.csv":                  "title+body|productName|rating|1-5|dateCreated",
		"outscraper.csv":              "review_text|name|review_rating|1-5|review_timestamp",
		"qualtrics-legacy.csv":        "What did you like most about the workshop?+What did you like least?||How satisfied were you overall?|1-5|EndDate",
		"salesforce-cases.csv":        "Subject+Description|||0-0|Date/Time Opened",
		"scraper-camel-case.csv":      "reviewHeadline+reviewDescription|companyName|reviewRatingScore|1-5|",
		"servicenow.csv":              "short_description+description|||0-0|opened_at",
		"shopify-app-store.csv":       "review||rating|1-5|date",
		"shopify-product-reviews.csv": "title+body|product_handle|rating|1-5|created_at",
		"steam.json":                  "reviews.review||reviews.voted_up|0-1|reviews.timestamp_created",
		"surveymonkey-matrix.csv":     "What did you like about the course?+How could the course be improved?||Overall, how satisfied are you with the course?|1-5|End Date",
		"tripadvisor-apify.json":      "title+text|placeInfo.name|rating|1-5|publishedDate",
		"trustpilot-business.csv":     "Review Title+Review Content||Review Stars|1-5|Review Created (UTC)",
		"typeform.csv":                "What's the main reason for your score?+Is there anything we could improve?||How likely are you to recommend us to a friend or colleague?|0-10|Submit Date (UTC)",
		"woocommerce.csv":             "comment_content|product_title|rating|1-5|comment_date",
		"yelp.jsonl":                  "text|business_id|stars|1-5|date",
		"yotpo.csv":                   "Review Title+Review Content|Product Title|Review Score|1-5|Review Creation Date",
		"zendesk-comments.csv":        "body|||0-0|created_at",
		"zendesk.csv":                 "Subject+Description||Satisfaction Score|0-1|Created at",
	} {
		t.Run(name, func(t *testing.T) {
			in, docs := openFile(t, "layouts/"+name, Options{})
			if got := roles(in); got != want || len(docs) != len(stars) {
				t.Fatalf("%d documents\n got %s\nwant %s", len(docs), got, want)
			}
			if _, streamed := openFile(t, "layouts/"+name, Options{Limits: Limits{KeptBytes: 1}}); !reflect.DeepEqual(streamed, docs) {
				t.Errorf("streamed, the documents are %+v", streamed)
			}
			ids := map[string]bool{}
			for i, doc := range docs {
				misdated := !strings.HasSuffix(want, "|") && doc.Date.Format(time.DateOnly) != fmt.Sprintf("2025-03-%02d", 8+i)
				misrated := in.Scale.Max == 5 && *doc.Rating != stars[i] || in.Scale.Max == 1 && doc.Rating != nil && *doc.Rating == 1 != (stars[i] >= 4)
				if misdated || misrated || ids[doc.ID] || companysWords.MatchString(doc.Text) {
					t.Errorf("document %d is %+v", i, doc)
				}
				ids[doc.ID] = doc.ID != ""
			}
		})
	}
}

func TestLayoutsIgnoreRowOrder(t *testing.T) {
	paths, _ := filepath.Glob("../testdata/layouts/*.csv")
	for _, path := range paths {
		name := filepath.Base(path)
		in, docs := openFile(t, "layouts/"+name, Options{})
		content, _ := os.ReadFile(path)
		lines := slices.Collect(strings.Lines(string(content)))
		slices.Reverse(lines[len(lines)-in.Records:])
		reversed, again, err := read(t, name, strings.Join(lines, ""), Options{})
		if err != nil || !reflect.DeepEqual(reversed.Layouts[0].Columns, in.Layouts[0].Columns) || totals(again) != totals(docs) {
			t.Errorf("%s backwards: %v, %v", name, reversed, err)
		}
	}
}

func TestWhoWroteARow(t *testing.T) {
	for name, want := range map[string]string{
		"apify-maps.json":         "1000000000000000 [Ada Quill]",
		"outscraper.csv":          "1000000000000000 [Ada Quill]",
		"judge-me.csv":            "ada@example.com [192.0.2.0 ada@example.com Ada Quill]",
		"jotform.csv":             "ada@example.com [ada@example.com Ada Quill (555) 010-0100]",
		"typeform.csv":            "Ada Quill [Ada Quill]",
		"zendesk.csv":             "ada@example.com [Ada Quill ada@example.com]",
		"delighted.csv":           "ada@example.com [ada@example.com Ada Quill]",
		"microsoft-forms.csv":     " []",
		"tripadvisor-apify.json":  "538453d7 [Ada Quill]",
		"booking-extranet.csv":    "Ada [Ada]",
		"trustpilot-business.csv": "7d3548357d3548357d354835 [ada@example.com Ada Quill]",
		"glassdoor.csv":           " []",
	} {
		if _, docs := openFile(t, "layouts/"+name, Options{}); fmt.Sprint(docs[0].Author, " ", docs[0].Private) != want {
			t.Errorf("%s: got %s %s, want %s", name, docs[0].Author, docs[0].Private, want)
		}
	}
}
