package chorus_test

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/chorus/chorus"
	"github.com/chorus/chorus/codebook"
	"github.com/chorus/chorus/input"
)

func complaint(id, name string) codebook.Point {
	return codebook.Point{ID: id, Name: name, Polarity: codebook.Negative}
}

func bookOf(points ...codebook.Point) *codebook.Book {
	return &codebook.Book{Version: codebook.Version, Points: points}
}

// plainGadgetReviews words the battery's fault so that it cannot be read as praise for being quick.
func plainGadgetReviews(count int) []chorus.Document {
	documents := gadgetReviews(count, 0.3, oneGroup)
	for index := range documents {
		for at, wording := range drains {
			documents[index].Text = strings.Replace(documents[index].Text, wording, flat[at], 1)
		}
	}
	return documents
}

var flat = []string{"The battery drains in an hour.", "Battery life is terrible.", "The battery does not last a day.", "Its battery will not hold a charge."}

// rowsOf returns the indexes of the documents that make each point.
func rowsOf(t *testing.T, documents []chorus.Document, book *codebook.Book) map[string][]int {
	t.Helper()
	rows := map[string][]int{}
	for _, group := range summarize(t, documents, chorus.Options{Codebook: book, Evidence: true}).Groups {
		for _, e := range group.Evidence {
			row := e.Row - 1
			if e.ID != "" {
				row, _ = strconv.Atoi(e.ID)
			}
			for _, sentence := range e.Sentences {
				for _, clause := range sentence.Clauses {
					rows[clause.Point] = append(rows[clause.Point], row)
				}
			}
		}
	}
	for id := range rows {
		rows[id] = slices.Compact(slices.Sorted(slices.Values(rows[id])))
	}
	return rows
}

// rowsWith returns the indexes of the documents that have any of some wordings.
func rowsWith(documents []chorus.Document, wordings ...string) (rows []int) {
	for index, d := range documents {
		if slices.ContainsFunc(wordings, func(wording string) bool { return strings.Contains(d.Text, wording) }) {
			rows = append(rows, index)
		}
	}
	return rows
}

func drafted(t *testing.T, documents []chorus.Document, opts chorus.Options) *codebook.Book {
	t.Helper()
	summarizer, _ := chorus.New(opts)
	book, err := summarizer.Codebook(t.Context(), each(documents))
	if err != nil {
		t.Fatal(err)
	}
	return book
}

func TestABookIsCountedByItsNamesAndWhatItLacksIsApart(t *testing.T) {
	documents := plainGadgetReviews(600)
	book := bookOf(complaint("absent", "The pool is dirty"), complaint("flat", "Poor battery life"), complaint("manners", "Employees are impolite"))
	rows := rowsOf(t, documents, book)
	if !slices.Equal(rows["manners"], rowsWith(documents, rude...)) || !slices.Equal(rows["flat"], rowsWith(documents, flat...)) || rows["absent"] != nil {
		t.Errorf("rows %v", rows)
	}
	s := summarize(t, documents, chorus.Options{Codebook: book, Evidence: true}).Groups[0]
	if last := s.Points[len(s.Points)-1]; len(s.Points) != 3 || last.ID != "absent" || last.Documents != 0 || !s.Coded {
		t.Errorf("points %+v", s.Points)
	}
	s.Points = s.Points[:2]
	recount(t, s, s.Evidence)
	for _, apart := range s.NotInCodebook {
		if quote := apart.Quotes[0].Text; !slices.Contains(dies, quote) && !slices.Contains(easy, quote) {
			t.Errorf("%q is in the book", quote)
		}
	}
	pointQuoting(t, chorus.Summary{Points: s.NotInCodebook}, dies)
	if alone := summarize(t, documents, chorus.Options{Codebook: book, Themes: new(0)}).Groups[0]; len(alone.Points) != 3 || alone.NotInCodebook != nil {
		t.Errorf("with no discovery, %+v", alone)
	}
}

func TestAReviewGetsTheSamePointsInAnyCompany(t *testing.T) {
	documents := gadgetReviews(900, 0.4, func(i int) string { return fmt.Sprint(min(i%40, 12)) })
	book := drafted(t, documents, chorus.Options{})
	book.Points = append(book.Points, complaint("dead", "It breaks early"))
	all := rowsOf(t, documents, book)
	few := rowsOf(t, documents[:25], book)
	for _, p := range book.Points {
		if want := slices.DeleteFunc(slices.Clone(all[p.ID]), func(row int) bool { return row >= 25 }); !slices.Equal(few[p.ID], want) {
			t.Errorf("%s among fewer reviews: %v, want %v", p.ID, few[p.ID], want)
		}
		if alone := rowsOf(t, documents, bookOf(p)); !slices.Equal(alone[p.ID], all[p.ID]) {
			t.Errorf("%s depends on the other points", p.ID)
		}
	}
	counts := func(s *chorus.Summary) (text string) {
		for _, p := range s.Points {
			text += fmt.Sprint(p.ID, p.Documents)
		}
		return text
	}
	want := summarize(t, documents, chorus.Options{Codebook: book, Workers: 1})
	if got := mustStream(t, documents, chorus.Options{Codebook: book, Workers: 3}, 20<<10); counts(got.Overall) != counts(want.Overall) {
		t.Errorf("in little memory, %s, want %s", counts(got.Overall), counts(want.Overall))
	}
	slices.Reverse(documents)
	if again := drafted(t, documents, chorus.Options{Workers: 3}); !reflect.DeepEqual(again.Points, book.Points[:len(book.Points)-1]) {
		t.Errorf("in another order, the book is %+v", again)
	}
}

func TestAWrittenBookCountsWhatTheReportDidAndSurvivesEditing(t *testing.T) {
	documents := plainGadgetReviews(800)
	var file bytes.Buffer
	if err := drafted(t, documents, chorus.Options{}).Write(&file); err != nil {
		t.Fatal(err)
	}
	book, err := codebook.Parse(file.Bytes())
	if err != nil || len(book.Points) < 4 {
		t.Fatal(book, err)
	}
	found, coded := rowsOf(t, documents, nil), rowsOf(t, documents, book)
	for index, p := range book.Points {
		if !slices.Equal(coded[p.ID], found[p.ID]) {
			t.Errorf("%s: %d rows, and the report had %d", p.ID, len(coded[p.ID]), len(found[p.ID]))
		}
		book.Points[index].Name = fmt.Sprint("Ticket ", index)
	}
	a, b := book.Points[0], book.Points[1]
	merged := complaint("both", "Either")
	merged.Means, merged.Keywords, merged.Examples = slices.Concat(a.Means, b.Means), slices.Concat(a.Keywords, b.Keywords), slices.Concat(a.Examples, b.Examples)
	book.Points = append(book.Points, merged)
	coded["both"] = slices.Compact(slices.Sorted(slices.Values(slices.Concat(coded[a.ID], coded[b.ID]))))
	for id, rows := range rowsOf(t, documents, book) {
		if !slices.Equal(rows, coded[id]) {
			t.Errorf("%s has %d rows after the edits, want %d", id, len(rows), len(coded[id]))
		}
	}
	if extended := drafted(t, documents, chorus.Options{Codebook: bookOf(a)}); len(extended.Points) != len(book.Points)-1 || !reflect.DeepEqual(extended.Points[0], a) {
		t.Errorf("extended to %+v", extended)
	}
}

func TestADraftCountsTheRowsOfItsOwnExamples(t *testing.T) {
	export, err := input.Read(t.Context(), input.Options{}, "examples/dashcam.csv")
	if err != nil {
		t.Fatal(err)
	}
	book := drafted(t, export.Documents, chorus.Options{})
	found, coded := rowsOf(t, export.Documents, nil), rowsOf(t, export.Documents, book)
	for _, p := range book.Points {
		if got, want := len(coded[p.ID]), len(found[p.ID]); 5*max(got-want, want-got) > want {
			t.Errorf("%s: %d rows, and the report had %d", p.ID, got, want)
		}
	}
}

func TestExamplesKeywordsAndCounterExamples(t *testing.T) {
	documents := documentsOf(
		"The battery died far too soon.",
		"The battery in the remote died too soon. Shame.",
		"The remote's battery died much too soon.",
		"Nice colour. The kettle arrived on a Tuesday.",
		"The lamp on the front flickers all night.",
		"All night the front lamp flickers badly.",
		"Awful, the zorblat is broken.",
		"I love the zorblat, it is wonderful.",
	)
	for _, c := range []struct {
		edit func(*codebook.Point)
		want []int
	}{
		{func(*codebook.Point) {}, []int{0, 1, 2}},
		{func(p *codebook.Point) { p.CounterExamples = []string{"The battery in the remote died too soon."} }, []int{0}},
		{func(p *codebook.Point) { p.CounterExamples = []string{"remote"} }, []int{0}},
		{func(p *codebook.Point) { p.Examples = []string{"the kettle arrived on a tuesday"} }, []int{0, 1, 2, 3}},
		{func(p *codebook.Point) { p.Examples = []string{"My front lamp flickers at night."} }, []int{0, 1, 2, 4, 5}},
		{func(p *codebook.Point) { p.Keywords = []string{"zorblats"} }, []int{0, 1, 2, 6}},
		{func(p *codebook.Point) { p.Means = []string{"The light flickers"} }, []int{4, 5}},
	} {
		p := complaint("flat", "The battery does not last")
		if c.edit(&p); !slices.Equal(rowsOf(t, documents, bookOf(p))["flat"], c.want) {
			t.Errorf("%+v has %v, want %v", p, rowsOf(t, documents, bookOf(p))["flat"], c.want)
		}
	}
}

func TestAWrittenBookHasNothingPrivate(t *testing.T) {
	documents := gadgetReviews(300, 0.5, oneGroup)
	for index := range documents {
		d := &documents[index]
		d.Private, d.Text = []string{"Marisol Quine"}, strings.NewReplacer("quickly.", "quickly, mail ann@example.com", "rude", "rude to Marisol").Replace(d.Text)
	}
	if book := fmt.Sprint(drafted(t, documents, chorus.Options{})); strings.Contains(book, "example.com") || strings.Contains(strings.ToLower(book), "marisol") || !strings.Contains(book, "rude") {
		t.Error(book)
	}
}

func TestNoBookAndABadOneAreRefused(t *testing.T) {
	summarizer, _ := chorus.New(chorus.Options{})
	if _, err := summarizer.Codebook(t.Context(), each(documentsOf("It came on Tuesday."))); !errors.Is(err, chorus.ErrNoPoints) {
		t.Error(err)
	}
	_, err := chorus.New(chorus.Options{Codebook: bookOf(complaint("a", "Slow"), complaint("A", "Loud"))})
	if option, is := errors.AsType[*chorus.OptionError](err); !is || option.Option != "codebook" || !strings.Contains(option.Problem, "point 2") {
		t.Error(err)
	}
}

func TestAQuestionNeedsItsRareWords(t *testing.T) {
	documents := slices.Concat(
		repeat(40, 5, "It works well with my phone."), repeat(5, 5, "Records fine in my GoPro."), repeat(2, 1, "My Go Pro rejects it."),
		repeat(7, 5, "The screen is bright."), repeat(3, 1, "The display is covered in scratches."), repeat(4, 2, "Parking is hard."), repeat(6, 4, "The price is fair."),
	)
	for question, want := range map[string]int{
		"does it work with GoPro": 7, "does it work with zebras": 0, "Does the screen scratch?": 3, "what do people say about the price": 6,
		"parking screen": 0, "parking, screen": 14, "parking, or the price": 10,
	} {
		s := summarize(t, documents, chorus.Options{About: question}).Groups[0]
		if got := themeNamed(t, s, question).Documents; got != want || (want == 0) != (len(s.Sentences) == 0) || (want == 0) != (len(s.Notes) == 1) {
			t.Errorf("%q: %d reviews, want %d; notes %q", question, got, want, s.Notes)
		}
	}
}

func TestEveryTellingWordOfAQuestionCounts(t *testing.T) {
	documents := slices.Concat(
		repeat(3, 1, "Drivers demand extra money."), repeat(2, 1, "The driver asked for extra cash."), repeat(1, 1, "I lost my phone."),
		repeat(7, 5, "I paid the driver in cash."), repeat(11, 5, "The extra legroom is nice."), repeat(13, 1, "We got lost."),
	)
	for question, want := range map[string]int{"driver asks for extra cash": 5, "extra cash": 5, "lost phone": 1} {
		if got := summarize(t, documents, chorus.Options{About: question}).Groups[0].About; got.Documents != want {
			t.Errorf("%q: %d reviews, want %d", question, got.Documents, want)
		}
	}
}

func TestAQuestionIsNotAnsweredByHalfOfIt(t *testing.T) {
	for _, c := range []struct {
		question     string
		right, wrong []string
	}{
		{"does the app crash?", []string{"The app crashed twice.", "It keeps crashing."}, []string{"The app failed to find a driver.", "Very bad app.", "They ruined the app."}},
		{"what do people say about the app", []string{"Very bad app."}, []string{"People say that it is slow."}},
		{"cancellation fee", []string{"I paid a cancellation fee.", "There is a fee if you cancel."}, []string{"The booking fee is high.", "Cancellation is easy.", "The driver cancelled the ride."}},
		{"wind noise", []string{"They pick up wind noise."}, []string{"The noise cancelling is superb.", "There is a buzzing noise."}},
		{"does it work with GoPro", []string{"Records fine in my GoPro."}, []string{"It works with my camera."}},
	} {
		for want, texts := range [][]string{c.wrong, c.right} {
			for _, text := range texts {
				if got := summarize(t, documentsOf(text), chorus.Options{About: c.question}).Groups[0].About.Documents; got != want {
					t.Errorf("%q is found in %d of %q, want %d", c.question, got, text, want)
				}
			}
		}
	}
}

func TestAKeywordMatchesItsFormsAndHidesNoTheme(t *testing.T) {
	documents := slices.Concat(
		repeat(9, 5, "The screen is quite good."), repeat(2, 1, "The app quits."), repeat(1, 1, "It keeps quitting."),
		repeat(6, 1, "The battery is awful."), repeat(3, 5, "I love my organic garden."),
	)
	s := summarize(t, documents, chorus.Options{Keywords: map[string]string{"quit": "", "music": "organ", "power": "battery,screen"}}).Groups[0]
	if quit, organ := themeNamed(t, s, "quit").Documents, themeNamed(t, s, "music").Documents; quit != 3 || organ != 0 {
		t.Errorf("quit has %d, and organ %d", quit, organ)
	}
	for _, theme := range summarize(t, documents, chorus.Options{}).Groups[0].Themes {
		if kept := themeNamed(t, s, theme.Name); kept.Documents != theme.Documents {
			t.Errorf("%+v became %+v", theme, kept)
		}
	}
}
