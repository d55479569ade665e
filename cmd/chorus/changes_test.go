package main

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chorus/chorus"
)

var (
	everydayPraise = []string{"It is very easy to use.", "The design looks great.", "Support was friendly and helpful.", "Great value for the money.", "I use it on the train."}
	everydayGripes = []string{"There are far too many ads.", "It is too expensive.", "The app is slow to load."}
	loggedOut      = []string{"It keeps logging me out.", "The app logs me out every day, @everyone.", "I get logged out all the time.", "Why am I constantly signed out?"}
	flashlight     = []string{"It turns my flashlight on by itself, which is awful.", "The torch comes on and will not turn off.", "Annoying, the flash lights up for no reason."}
)

// A response is a made-up review, in one of six weeks of 200. The last starts on 2025-06-02.
type response struct {
	week, index            int
	product, version, text string
	rating                 int
}

// weeks returns the responses as CSV, each after an edit.
func weeks(edit func(*response)) string {
	random, rows := rand.New(rand.NewPCG(16, 2)), []string{"id,product,rating,date,app_version,country,customer_name,email,Mitarbeiter,review"}
	for week := range 6 {
		for index := range 200 {
			r := response{week, index, []string{"Lark", "Wren"}[random.IntN(2)], fmt.Sprint("4.", random.IntN(2)), everydayPraise[random.IntN(len(everydayPraise))], 5}
			if random.IntN(4) == 0 {
				r.text, r.rating = r.text+" "+everydayGripes[random.IntN(len(everydayGripes))], 2
			}
			edit(&r)
			// One person writes all that is planted, and must not be named for it.
			person := []string{"Anna Quill", "Bob Marsh", "Carl Reed", "Dan Lund"}[min(r.rating-1, 1+random.IntN(3))]
			date := time.Date(2025, 6, 2+7*(week-5)+index%7, 0, 0, 0, 0, time.UTC).Format(time.DateOnly)
			rows = append(rows, fmt.Sprintf("review-%d-%d,%s,%d,%s,%s,%s,%s,%s@example.com,%s,%q", week, index, r.product, r.rating, date, r.version,
				[]string{"DE", "FR", "US"}[random.IntN(3)], person, person[:2], person, r.text))
		}
	}
	return strings.Join(rows, "\n") + "\n"
}

// planting makes 24 responses of some weeks complain, all of version 4.1.
func planting(wordings []string, in ...int) func(*response) {
	return func(r *response) {
		if slices.Contains(in, r.week) && r.index < 24 {
			r.text, r.rating, r.version = wordings[r.index%len(wordings)], 1, "4.1"
		}
	}
}

func TestChangesTellsEachKind(t *testing.T) {
	for name, c := range map[string]struct {
		edit func(*response)
		want string
	}{
		"steady":                 {func(*response) {}, ""},
		"new":                    {planting(loggedOut, 5), "new 0/1000 24/200 app_version=4.1"},
		"new, not in catalogue":  {planting(flashlight, 5), "new 0/1000 24/200 app_version=4.1"},
		"over":                   {planting(loggedOut, 0, 1, 2, 3, 4), "over 120/1000 0/200 app_version=4.1"},
		"a spike that is over":   {planting(loggedOut, 4), "over 24/200 0/200 app_version=4.1"},
		"came weeks ago, stayed": {planting(loggedOut, 1, 2, 3, 4, 5), ""},
		"in one product of many": {func(r *response) {
			if r.product = fmt.Sprint("Model ", r.index%8); r.index%8 == 0 && r.week == 5 || r.index%8 > 0 && r.index < 100 {
				r.text, r.rating = loggedOut[0], 1
			}
		}, "rising 435/1000 112/200 product=Model 0"},
		"only the mix changed": {func(r *response) {
			if r.product = "Lark"; r.index%10 == 0 || r.week == 5 && r.index%10 < 8 {
				if r.product = "Wren"; r.index%20 < 10 {
					r.text, r.rating = loggedOut[0], 1
				}
			}
		}, ""},
	} {
		var got []string
		for _, change := range pipedJSON[chorus.ChangeReport](t, weeks(c.edit), "changes", "-").Changes {
			got = append(got, fmt.Sprintf("%s %d/%d %d/%d", change.Kind, change.Before.Documents, change.Before.Of, change.After.Documents, change.After.Of))
			for _, place := range change.Where {
				got = append(got, place.Field+"="+place.Value)
			}
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s: %q, want %q", name, got, c.want)
		}
	}
}

func TestAChangeListsExactlyItsRows(t *testing.T) {
	rows := weeks(func(r *response) {
		if planting(loggedOut, 5)(r); r.index == 0 {
			r.text, r.rating = loggedOut[0], 1
		}
	})
	change := pipedJSON[chorus.ChangeReport](t, rows, "changes", "-", "--since", "2 June 2025").Changes[0]
	listed := pipedJSON[chorus.ChangeReport](t, rows, "changes", "-", "--since", "1w", "--point", change.Point).Changes[0]
	recent, lines := 0, strings.Split(rows, "\n")
	for _, row := range listed.Rows {
		if line := lines[row.Row-1]; !strings.Contains(line, row.Text) || !slices.Contains(loggedOut, row.Text) || !strings.Contains(line, row.Date) {
			t.Errorf("%+v is not %s", row, line)
		}
		if row.Recent {
			recent++
		}
	}
	if recent != change.After.Documents || len(listed.Rows)-recent != change.Before.Documents || change.Before.Documents != 5 {
		t.Errorf("%d rows, %d recent, behind %+v", len(listed.Rows), recent, change)
	}
}

func TestChangesAreTheSameInAnyOrderAndMemory(t *testing.T) {
	// Long rows make each product too large for the memory.
	rows := weeks(func(r *response) {
		if planting(flashlight, 5)(r); r.week < 5 {
			r.text += strings.Repeat(" ", 14_000) + "That is all."
		}
	})
	found := func(rows string, flags ...string) chorus.ChangeReport {
		r := pipedJSON[chorus.ChangeReport](t, rows, append([]string{"changes", "-"}, flags...)...)
		for _, change := range r.Changes {
			for i := range change.Quotes {
				change.Quotes[i].Source = chorus.Source{}
			}
		}
		return r
	}
	want, lines := found(rows), strings.SplitAfter(rows, "\n")
	slices.Reverse(lines[1:])
	// The last week is exported twice.
	if got := found(strings.Join(lines, "")+strings.Join(lines[1:200], ""), "--workers", "1", "--memory", "64MB"); len(want.Changes) == 0 || !reflect.DeepEqual(got, want) {
		t.Errorf("%+v, want %+v", got, want)
	}
}

func TestChangesForCronAndChat(t *testing.T) {
	book := filepath.Join(t.TempDir(), "book.yaml")
	if err := os.WriteFile(book, []byte("version: 1\npoints:\n  - {id: mine, name: Keeps logging users out, polarity: negative}\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	planted := weeks(planting(loggedOut, 5))
	for _, c := range []struct {
		rows, flags string
		status      int
		says        string
	}{
		{planted, "", 0, "Mostly app_version 4.1"},
		{planted, "--exit-code --format markdown", exitAlarm, "- **New: "},
		{planted, "--format markdown --codebook " + book + " --point mine", 0, "`@everyone`"},
		{planted, "--format csv --codebook " + book, 0, "\nnew,mine,"},
		{planted, "--exit-code --until 2025-06-01", 0, "Nothing is new"},
		{weeks(planting(loggedOut, 4)), "--exit-code", 0, "Over: "},
		{planted, "--since 2026", exitFailure, "no review is dated 2026-01-01 or later: they run from 2025-04-28 to 2025-06-08"},
		{planted, "--since 2025-05-05 --from 2025-05-05", exitFailure, "no review is dated before 2025-05-05"},
		{planted, "--since whenever", exitUsage, "is not a date"},
		{planted, "--point nonsense", exitFailure, "is not among the points"},
		{"review\nIt is fine.\n", "", exitFailure, "no review has a date"},
		{"date,review\n2025-01-01,It is fine.\n", "", exitFailure, "every review is dated 2025-01-01"},
	} {
		out, errors, status := piped(t, c.rows, strings.Fields("changes - "+c.flags)...)
		if status != c.status || !strings.Contains(out+errors, c.says) || strings.Contains(out, "Quill") {
			t.Errorf("%s: status %d and\n%s%s", c.flags, status, out, errors)
		}
	}
}

func TestChangesOverHTTPAreThoseOfTheCommand(t *testing.T) {
	rows := weeks(planting(loggedOut, 5))
	var documents []map[string]any
	for _, line := range strings.Split(strings.TrimSpace(rows), "\n")[1:] {
		cells := strings.SplitN(line, ",", 10)
		documents = append(documents, map[string]any{
			"id": cells[0], "group": cells[1], "rating": json.Number(cells[2]), "date": cells[3], "text": strings.Trim(cells[9], `"`),
			"fields": map[string]any{"app_version": json.Number(cells[4]), "country": cells[5]},
		})
	}
	body, _ := json.Marshal(map[string]any{"documents": documents})
	var got chorus.ChangeReport
	if err := json.Unmarshal([]byte(posted(t, serving(t)+"/v1/changes?since=2025-06-02", "application/json", body)), &got); err != nil {
		t.Fatal(err)
	}
	want := pipedJSON[chorus.ChangeReport](t, rows, "changes", "-")
	if got.Changes[0].Quotes, want.Changes[0].Quotes = nil, nil; !reflect.DeepEqual(got, want) {
		t.Errorf("%+v, want %+v", got, want)
	}
}
