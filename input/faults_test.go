package input

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/chorus/chorus"
)

// totals writes what some documents add up to: their number, groups, mean rating, and dates.
func totals(docs []chorus.Document) string {
	groups, months, sum, rated := map[string]bool{}, map[string]bool{}, 0.0, 0
	for _, doc := range docs {
		groups[doc.Group], months[strings.Replace(doc.Date.Format("2006-01"), "0001-01", "undated", 1)] = true, true
		if doc.Rating != nil {
			sum, rated = sum+*doc.Rating, rated+1
		}
	}
	return fmt.Sprintf("%d %q %.2f of %d %s", len(docs), slices.Sorted(maps.Keys(groups)), sum/float64(max(1, rated)), rated, slices.Sorted(maps.Keys(months)))
}

func TestFaults(t *testing.T) {
	for _, c := range []struct{ file, roles, totals, says string }{
		{"qualtrics.csv", "Please tell us the main reason for your score.||How likely are you to recommend this course to a colleague?|0-10|RecordedDate", `12 [""] 6.25 of 12 [2024-03]`, ""},
		{"surveymonkey.csv", "Do you have any other comments, questions, or concerns?||How likely is it that you would recommend this course to a friend or colleague?|0-10|End Date", `12 [""] 6.25 of 12 [2024-03]`, ""},
		{"two-questions.csv", "workshop_strengths+workshop_improved|||0-0|", `12 [""] 0.00 of 0 [undated]`, "Pros: Patient instructors.\n\nCons: The pace"},
		{"best-and-least.csv", "What do you like best about the tool?+What do you like least about the tool?|||0-0|", `12 [""] 0.00 of 0 [undated]`, "Pros: The speed\n\nCons: The documentation"},
		{"checkbox-question.csv", "Comments||How likely are you to recommend us?|0-10|Timestamp", `12 [""] 8.50 of 12 [2024-03]`, ""},
		{"name-is-reviewer.csv", "comment||rating|1-5|", `60 [""] 3.57 of 60 [undated]`, ""},
		{"title-is-product.csv", "review|title||0-0|date_posted", `24 ["Dead and Broken" "Happy Harvest"] 0.00 of 0 [2024-03]`, ""},
		{"company-and-location.csv", "Pros+Cons|Company|Rating|1-5|", `12 ["Acme"] 2.75 of 12 [undated]`, ""},
		{"voted-up.csv", "review|app_id|voted_up|0-1|", `12 ["101"] 0.58 of 12 [undated]`, ""},
		{"nps-all-low.csv", "comment||How likely are you to recommend us to a friend?|0-10|", `30 [""] 3.83 of 30 [undated]`, ""},
		{"one-is-best.csv", "comment||rating|1-5|", `40 [""] 4.20 of 40 [undated]`, "reversed"},
		{"zero-is-unrated.csv", "comment||rating|1-5|", `40 [""] 4.67 of 30 [undated]`, "10 rows kept without a rating, since 0"},
		{"99-is-unrated.csv", "comment||rating|1-5|", `40 [""] 4.56 of 36 [undated]`, "4 rows kept without a rating, since 99"},
		{"seven-points.csv", "comment||rating|1-7|", `40 [""] 5.12 of 40 [undated]`, "read as 1 to 7"},
		{"two-scales", "review|product|rating|1-5|date", `120 ["Inn"] 4.89 of 120 [2025-01 2025-02 2025-03 2025-04 2025-05 2025-06]`, "booking.csv: ratings on the scale 1-10 are converted"},
		{"two-date-orders", "review|product|rating|1-5|date", `80 ["A" "B"] 5.00 of 80 [2025-03]`, ""},
		{"year-first.csv", "review|product|rating|1-5|date", `40 ["K"] 5.00 of 40 [2025-03]`, ""},
		{"ambiguous-dates.csv", "review|||0-0|", `12 [""] 0.00 of 0 [undated]`, "--date-order dmy or mdy"},
		{"edited-dates.csv", "review||rating|1-5|date", `40 [""] 5.00 of 40 [2024-04]`, ""},
		{"long-german-dates.csv", "Comments|||0-0|Timestamp", `12 [""] 0.00 of 0 [2023-01]`, ""},
		{"tickets.json", "description||satisfaction_rating.score|0-1|created_at", `60 [""] 0.60 of 60 [2025-01 2025-02 2025-03 2025-04 2025-05 2025-06]`, `"comments.body" is not read`},
		{"one-name-two-ids.csv", "review|hotel_name|rating|1-5|", `40 ["Grand Hotel (101)" "Grand Hotel (102)"] 3.00 of 40 [undated]`, `distinguished by "hotel_id"`},
	} {
		in, docs := openFile(t, "faults/"+c.file, Options{})
		if said := fmt.Sprint(in.Notes(), docs[0].Text); roles(in) != c.roles || totals(docs) != c.totals || !strings.Contains(said, c.says) {
			t.Errorf("%s:\n got %s, %s, %s\nwant %s, %s, %s", c.file, roles(in), totals(docs), said, c.roles, c.totals, c.says)
		}
	}
}

func TestDetractorsAreNegative(t *testing.T) {
	in, docs := openFile(t, "faults/nps-all-low.csv", Options{})
	result, err := chorus.Summarize(t.Context(), docs, chorus.Options{RatingScale: in.Scale})
	if err != nil || result.Groups[0].Sentiment.Negative != 30 {
		t.Errorf("got %+v, %v", result, err)
	}
}

func TestQuestionsKeepTheirCodes(t *testing.T) {
	in, docs := openFile(t, "faults/qualtrics.csv", Options{Text: []string{"Q2"}, Rating: "q1"})
	if in.Scale.String() != "0-10" || docs[0].Text != "The trainer explained everything clearly." || docs[0].Row != 4 {
		t.Errorf("got %s, %+v", in, docs[0])
	}
}

func TestSecondHeaderRows(t *testing.T) {
	checkReads(t, []reads{
		{name: "a question first", file: "a.csv", content: "Any comments?,Respondent ID\n Open-Ended Response, \nToo slow.,118\n", want: []string{"3||||Too slow."}},
		{name: "a row that says Response", file: "a.csv", content: "kind,comment,stars\nResponse,Too slow.,2\nSurvey,Fine.,4\n", want: []string{"2||2||Too slow.", "3||4||Fine."}},
	})
}

func TestQuestions(t *testing.T) {
	// The heading that each gives its answers, or "-" if it is not read.
	for question, want := range map[string]string{
		"What did you like about us?": "Pros", "What went well?": "Pros", "Strengths": "Pros", "Was hat Ihnen gut gefallen?": "Pros",
		"What didn't you like?": "Cons", "What did you like least?": "Cons", "How could we improve?": "Cons", "Was hat Ihnen nicht gut gefallen?": "Cons",
		"What did you like or dislike?": "", "What did you enjoy and what could we improve?": "", "What would you like to see next?": "", "What do you think of our staff?": "",
		"Tell us about your visit": "", "Additional comments": "", "reason_for_score": "",
		"What is your job title?": "-", "Which features do you use? Select all that apply.": "-", "What's your name?": "-", "Agent comment": "-", "Why the agent closed the case": "-",
	} {
		table := fmt.Sprintf("review,%q\n", question)
		for _, answer := range []string{"The long queue", "Free parking", "A quiet room", "Late trains", "The new menu"} {
			table += "Fine overall.," + answer + "\n"
		}
		_, docs, err := read(t, "a.csv", table, Options{})
		if err != nil {
			t.Fatal(question, err)
		}
		got, isRead := strings.CutSuffix(strings.TrimPrefix(docs[0].Text, "Fine overall.\n\n"), "The long queue")
		if got = strings.TrimSuffix(got, ": "); isRead && got != want || !isRead && want != "-" {
			t.Errorf("%s: got %q, want %q", question, docs[0].Text, want)
		}
	}
}

func TestScales(t *testing.T) {
	// Each cell of the ratings comes six times.
	for _, c := range []struct {
		name, cells string
		opts        Options
		want        string
	}{
		{"rating", "1,2,3,4,5,9", Options{}, "1-5 1 2 3 4 5 -"},
		{"rating", "-1,1,3,5", Options{}, "1-5 - 1 3 5"},
		{"rating", "-1,0,1", Options{}, "-1-1 -1 0 1"},
		{"rating", "3,8,10,98,99", Options{}, "1-10 3 8 10 - -"},
		{"rating", "3,40,99", Options{}, "0-100 3 40 99"},
		{"rating", "0,1,3,5", Options{}, "use --rating-scale 0-5 or 1-5"},
		{"rating", "0,1,3,5", Options{Scale: chorus.Scale{Min: 1, Max: 5}}, "1-5 - 1 3 5"},
		{"rating", "0,1,3,5", Options{Scale: chorus.Scale{Max: 5}}, "0-5 0 1 3 5"},
		{"rating", "0,0.5,3,5", Options{}, "0-5 0 0.5 3 5"},
		{"rating", "0/5,4/5,5/5", Options{}, "0-5 0 4 5"},
		{"rating", "1,2,4,6", Options{}, "use --rating-scale, such as 1-6"},
		{"label", "0,1,2,2", Options{}, "0-2 0 1 2 2"},
		{"rating", "2,4,9,10", Options{Where: []string{"rating<=4"}}, "1-10 2 4"},
		{"rating", "1 - Excellent,2 - Good,5 - Terrible", Options{}, "1-5 5 4 1"},
		{"rating", "1 - Excellent,2 - Good,5 - Terrible", Options{Where: []string{"rating>=4"}}, "1-5 5 4"},
		{"rating", "1 - Excellent,5 - Terrible", Options{Scale: chorus.Scale{Min: 5, Max: 1}}, "5-1 1 5"},
		{"rating", "Very satisfied (1),Dissatisfied (3),Very dissatisfied (4)", Options{}, "1-4 4 2 1"},
		{"rating", "1 - Poor,5 - Excellent,6 - Don't know", Options{}, "1-5 1 5 -"},
		{"Rating (1 = best and 5 = worst)", "1,2,5", Options{}, "1-5 5 4 1"},
		{"How likely are you to recommend us?", "2,5,99", Options{}, "0-10 2 5 -"},
		{"How likely are you to recommend us?", "Not at all likely - 0,5,Extremely likely - 10", Options{}, "0-10 0 5 10"},
		{"How likely are you to recommend us? (1-5)", "2,5", Options{}, "1-5 2 5"},
		{"How likely are you to recommend us?", "Very unlikely,Very likely", Options{}, "1-5 1 5"},
		{"NPS Score", "2,5", Options{}, "0-10 2 5"},
		{"Would you recommend us?", "Yes,No,Not sure", Options{}, "0-1 1 0 -"},
		{"recommended", "1,1", Options{}, "0-1 1 1"},
		{"is_recommended", "TRUE,TRUE", Options{}, "0-1 1 1"},
		{"recommendation", "Recommended,Not Recommended", Options{}, "0-1 1 0"},
		{"thumbs", "up,down", Options{}, "0-1 1 0"},
		{"Was this article helpful?", "Yes,No", Options{}, "0-1 1 0"},
		{"verified", "yes,no", Options{}, "0-0 - -"},
	} {
		rows := strings.Repeat("Dim.,"+strings.ReplaceAll(c.cells, ",", "\nDim.,")+"\n", 6)
		in, docs, err := read(t, "a.csv", "text,"+c.name+"\n"+rows, c.opts)
		if err != nil {
			if !strings.Contains(err.Error(), c.want) {
				t.Errorf("%s %s: %v", c.name, c.cells, err)
			}
			continue
		}
		got := in.Scale.String()
		for _, line := range show(docs[:len(docs)/6]) {
			got += " " + cmp.Or(strings.Split(line, "|")[2], "-")
		}
		if got != c.want {
			t.Errorf("%s %s: got %s, want %s", c.name, c.cells, got, c.want)
		}
	}
}

func TestFilesSettleEachOther(t *testing.T) {
	table := func(header, cells string) string {
		return header + "\nDim.," + strings.ReplaceAll(cells, " ", "\nDim.,")
	}
	for _, c := range []struct{ header, a, b, want string }{
		{"text,date", "03/01/2025 03/07/2025", "03/25/2025", `3 [""] 0.00 of 0 [2025-03]`},
		{"text,date", "25/03/2025", "03/25/2025", `2 [""] 0.00 of 0 [2025-03]`},
		{"text,date", "01/03/2025 09/03/2025", "06/25/2025", `3 [""] 0.00 of 0 [2025-06 undated]`},
		{"text,rating", "5 4 2", "1 3 4 9 10", `8 [""] 4.75 of 8 [undated]`},
		{"text,rating", "5/5 3/5", "10/10", `3 [""] 4.33 of 3 [undated]`},
	} {
		export, err := Read(t.Context(), Options{}, writeFiles(t, map[string]string{"a.csv": table(c.header, c.a), "b.csv": table(c.header, c.b)}))
		if got := totals(export.Documents); err != nil || got != c.want {
			t.Errorf("%s and %s: got %s, %v; want %s", c.a, c.b, got, err, c.want)
		}
	}
}

func TestOnlyAReviewsOwnIDIsTaken(t *testing.T) {
	for _, c := range []struct {
		column, a, b string
		taken        bool
	}{
		{"review_id", "r1,Dim. r2,Low.", "r2,Low. r3,Odd.", true},
		{"review_id", "r1,Dim. r2,Low.", "r2,Edited. r3,Odd.", true},
		{"id", "71,Dim. 72,Low.", "72,Low. 73,Odd.", true},
		{"id", "1,Dim. 2,Low.", "1,Fine. 2,Odd.", false},
		{"review_id", "1,Dim. 2,Low.", "1,Fine. 2,Odd.", false},
		{"id", "B01,Dim. B01,Low.", "B02,Fine. B02,Odd.", false},
		{"order_id", "71,Dim. 72,Low.", "73,Fine. 74,Odd.", false},
		{"user_id", "71,Dim. 72,Low.", "73,Fine. 74,Odd.", false},
	} {
		table := func(rows string) string { return c.column + ",text\n" + strings.ReplaceAll(rows, " ", "\n") }
		export, err := Read(t.Context(), Options{}, writeFiles(t, map[string]string{"a.csv": table(c.a), "b.csv": table(c.b)}))
		if err != nil || export.Documents[0].ID != "" != c.taken {
			t.Errorf("%+v: got %s, %v", c, export.Notes, err)
		}
	}
}

func TestMessagesAsRows(t *testing.T) {
	const table = "ticket_id,public,body\n1,true,It broke.\n1,true,So sorry.\n1,false,A liar.\n"
	checkReads(t, []reads{
		{name: "refused", file: "a.csv", content: table, err: "no column tells agents' replies"},
		{name: "asked for", file: "a.csv", content: table, opts: Options{Text: []string{"body"}}, want: []string{"2||||It broke.", "3||||So sorry."}, note: "skipped 1 row"},
		{name: "a chat", file: "a.csv", content: "speaker,message\nCustomer,It broke.\nAgent,So sorry.\n", want: []string{"2||||It broke."}, note: "skipped 1 row"},
		{name: "inbound", file: "a.csv", content: "inbound,text\nTrue,It broke.\nFalse,So sorry.\n", want: []string{"2||||It broke."}, note: "skipped 1 row"},
		{name: "agents on request", file: "a.csv", content: "speaker,message\nCustomer,It broke.\nAgent,So sorry.\n", opts: Options{Where: []string{"speaker=agent"}}, want: []string{"3||||So sorry."}, note: "left out 1"},
		{name: "no help desk", file: "a.csv", content: "role,public,text\nAdmin,false,It broke.\nUser,true,Fine.\n", want: []string{"2||||It broke.", "3||||Fine."}},
	})
}
