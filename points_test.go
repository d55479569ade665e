package chorus_test

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chorus/chorus"
)

// Made-up wordings of three complaints and a praise.
var (
	dies    = []string{"It stopped working after a few months.", "Mine stopped working after two months.", "It stopped working after three months of use.", "After a few months it just stopped working."}
	drains  = []string{"The battery runs out quickly.", "The battery runs out far too quickly.", "The battery drains and runs out very quickly.", "Its battery runs out so quickly."}
	rude    = []string{"The staff are rude.", "The staff in the shop were very rude.", "Rude staff would not listen to me.", "The staff were rude on the phone."}
	easy    = []string{"It is easy to use.", "It is really easy to use.", "Very easy to use every day.", "The controls are easy to use."}
	verdict = []string{"Awful.", "What a shame.", "I hate it."}
)

// gadgetReviews has unhappy writers in a share of a year's reviews. From September on, more of them say that it dies.
func gadgetReviews(count int, unhappy float64, groupOf func(i int) string) []chorus.Document {
	random := rand.New(rand.NewPCG(5, uint64(count)))
	sometimes := func(chance float64, wordings []string) string {
		if random.Float64() >= chance {
			return ""
		}
		return wordings[random.IntN(len(wordings))] + " "
	}
	documents := make([]chorus.Document, count)
	for i := range documents {
		d := chorus.Document{Group: groupOf(i), Date: time.Date(2024, 1, 1+random.IntN(366), 0, 0, 0, 0, time.UTC), Rating: new(5.0)}
		if d.ID, d.Text = fmt.Sprint(i), "Great gadget. "+sometimes(0.6, easy)+sometimes(0.02, drains); random.Float64() < unhappy {
			dying := 0.2
			if d.Date.Month() >= time.September {
				dying = 0.95
			}
			d.Rating, d.Text = new(1.0), sometimes(dying, dies)+sometimes(0.3, drains)+sometimes(0.2, rude)+sometimes(1, verdict)
		}
		documents[i] = d
	}
	return documents
}

func oneGroup(int) string { return "" }

// pointQuoting returns the point whose first quote is one of wordings.
func pointQuoting(t *testing.T, s chorus.Summary, wordings []string) chorus.Point {
	t.Helper()
	for _, point := range s.Points {
		if len(point.Quotes) > 0 && slices.Contains(wordings, point.Quotes[0].Text) {
			return point
		}
	}
	t.Fatalf("no point says %q, of %+v", wordings[0], s.Points)
	return chorus.Point{}
}

// recount holds a summary's points to the documents, one at a time.
func recount(t *testing.T, s chorus.Summary, evidence []chorus.Evidence) {
	t.Helper()
	makes := func(e chorus.Evidence, point chorus.Point) bool {
		return slices.ContainsFunc(e.Sentences, func(r chorus.Reading) bool {
			return slices.ContainsFunc(r.Clauses, func(c chorus.Clause) bool { return c.Point == point.ID })
		})
	}
	for _, point := range s.Points {
		var documents, rest, restTotal float64
		for _, e := range evidence {
			if makes(e, point) {
				documents++
			} else {
				rest, restTotal = rest+1, restTotal+*e.Rating
			}
		}
		if impact := s.Rating.Mean - restTotal/rest; int(documents) != point.Documents || math.Abs(impact-*point.RatingImpact) > 1e-3 {
			t.Errorf("%q, %s: %d documents and an impact of %v, want %v and %v", s.Group, point.ID, point.Documents, *point.RatingImpact, documents, impact)
		}
	}
	unexplained := 0
	for _, e := range evidence {
		if e.Polarity == chorus.Negative && !slices.ContainsFunc(s.Points, func(p chorus.Point) bool { return p.Polarity == chorus.Negative && makes(e, p) }) {
			unexplained++
		}
	}
	if *s.Unexplained != unexplained {
		t.Errorf("%q: %d are unexplained, want %d", s.Group, *s.Unexplained, unexplained)
	}
}

func TestPointsCountExactlyTheirDocuments(t *testing.T) {
	documents := gadgetReviews(2400, 0.3, func(i int) string {
		if i < 2000 {
			return fmt.Sprint("large ", i/1500)
		}
		return fmt.Sprint("small ", i%20)
	})
	for _, ranked := range []int{1 << 30, 150 << 10} {
		evidence := map[string][]chorus.Evidence{}
		report := mustStream(t, documents, chorus.Options{Points: new(2), Evidence: true, MoreEvidence: func(group string, more []chorus.Evidence) error {
			evidence[group] = append(evidence[group], more...)
			return nil
		}}, ranked)
		if sampled := len(evidence) > 0; sampled != (ranked < 1<<30) {
			t.Errorf("in %d bytes, sampled is %v", ranked, sampled)
		}
		var all []chorus.Evidence
		inSmallGroups := 0
		for _, group := range report.Groups {
			own := slices.Concat(evidence[group.Group], group.Evidence)
			recount(t, group, own)
			if all = append(all, own...); group.Documents < 30 {
				inSmallGroups += len(group.Points)
			}
		}
		recount(t, *report.Overall, all)
		sides := []chorus.Polarity{}
		for _, point := range report.Overall.Points {
			sides = append(sides, point.Polarity)
		}
		if !slices.Equal(sides, []chorus.Polarity{chorus.Negative, chorus.Negative, chorus.Positive}) || *report.Overall.Unexplained == 0 || inSmallGroups < 20 {
			t.Errorf("overall has %q and %d unexplained, and the small groups %d points", sides, *report.Overall.Unexplained, inSmallGroups)
		}
	}
}

func TestAWellLikedProductLeadsWithItsComplaints(t *testing.T) {
	documents := gadgetReviews(1500, 0.05, oneGroup)
	s := summarize(t, documents, chorus.Options{}).Groups[0]
	main := pointQuoting(t, s, dies)
	if !strings.Contains(s.Overview, fmt.Sprintf("%s (%d)", main.Name, main.Documents)) {
		t.Errorf("the overview is %q", s.Overview)
	}
	if !slices.ContainsFunc(s.Sentences, func(sentence chorus.Sentence) bool { return slices.Contains(dies, sentence.Text) }) {
		t.Errorf("the summary is %q", textsOf(s.Sentences))
	}
	one := summarize(t, documents, chorus.Options{Points: new(1)}).Groups[0]
	if len(one.Points) != 1 || one.Overview != s.Overview || *one.Unexplained <= *s.Unexplained {
		t.Errorf("with one point: %+v, %q, and %d unexplained for %d", one.Points, one.Overview, *one.Unexplained, *s.Unexplained)
	}
}

func TestPointsCanBeLeftOut(t *testing.T) {
	documents := gadgetReviews(300, 0.3, func(i int) string { return fmt.Sprint(i % 2) })
	for _, opts := range []chorus.Options{{Points: new(0)}, {Themes: new(0)}, {Themes: new(0), Points: new(4), Keywords: map[string]string{"staff": ""}}} {
		report := summarize(t, documents, opts)
		if encoded, _ := json.Marshal(report); strings.Contains(string(encoded), `"point`) || strings.Contains(string(encoded), "unexplained") {
			t.Errorf("%+v: %s", opts, encoded)
		}
		if overview := report.Groups[0].Overview; opts.Themes == nil && !strings.Contains(overview, "complained of: ") {
			t.Errorf("without points, the overview is %q", overview)
		}
	}
}

func TestTrendsAndComparisonsFollowPoints(t *testing.T) {
	documents := gadgetReviews(1200, 0.4, oneGroup)
	s := summarize(t, documents, chorus.Options{}).Groups[0]
	point, changes := pointQuoting(t, s, dies), s.Trend.PointChanges
	if len(changes) == 0 || changes[0].Point != point.ID || changes[0].Since != "2024-09-01" || changes[0].Before.Documents+changes[0].After.Documents != point.Documents {
		t.Errorf("%s changed as %+v", point.ID, changes)
	}
	var sides [2]chorus.Side
	for _, d := range documents {
		side := &sides[int(d.Date.Month()/time.September)]
		side.Documents = append(side.Documents, d)
	}
	summarizer, _ := chorus.New(chorus.Options{})
	comparison, err := summarizer.Compare(t.Context(), sides[0], sides[1])
	if err != nil || !slices.ContainsFunc(comparison.Points, func(p chorus.PointContrast) bool { return p.ID == point.ID }) {
		t.Fatal(comparison, err)
	}
	steady := pointQuoting(t, s, rude)
	for _, p := range comparison.Points {
		if !slices.ContainsFunc(s.AllPoints, func(own chorus.Point) bool { return own.ID == p.ID && own.Documents == p.A.Documents+p.B.Documents }) {
			t.Errorf("%+v is not the summary's", p)
		}
		if rose := p.P != nil && p.B.Documents*p.A.Of > 3*p.A.Documents*p.B.Of; p.ID == point.ID && !rose || p.ID == steady.ID && p.P != nil {
			t.Errorf("%+v", p)
		}
	}
}

func TestAClauseIsThePartThatMakesThePoint(t *testing.T) {
	const sentence = "I didn't  mind the café’s décor, but it stopped working after a few months."
	documents := append(gadgetReviews(300, 0.4, oneGroup), chorus.Document{Text: sentence, Rating: new(2.0)})
	s := summarize(t, documents, chorus.Options{Evidence: true}).Groups[0]
	point, reading := pointQuoting(t, s, dies), s.Evidence[len(s.Evidence)-1].Sentences[0]
	at := slices.IndexFunc(reading.Clauses, func(c chorus.Clause) bool { return c.Point == point.ID })
	if at < 0 || !strings.HasSuffix(reading.Text[reading.Clauses[at].Start:reading.Clauses[at].End], "it stopped working after a few months.") {
		t.Errorf("%q has %+v", reading.Text, reading.Clauses)
	}
}

func TestSplitJobFindsTheSamePoints(t *testing.T) {
	for _, documents := range [][]chorus.Document{
		gadgetReviews(25, 0.6, oneGroup),
		gadgetReviews(600, 0.4, func(i int) string { return fmt.Sprint(max(0, i-400) / 20) }),
	} {
		opts := chorus.Options{RatingScale: chorus.Scale{Min: 1, Max: 5}}
		summarizer, _ := chorus.New(opts)
		sample, _ := summarizer.Sample(t.Context(), each(documents))
		codebook, quotes, _ := summarizer.Plan(t.Context(), each([]json.RawMessage{sample}))
		want, got := summarize(t, documents, opts), &chorus.Report{}
		part, err := summarizer.Part(t.Context(), codebook, each(documents), func(s chorus.Summary) error {
			got.Groups = append(got.Groups, s)
			return nil
		})
		if want.Overall != nil {
			got.Overall, _ = summarizer.Overall(codebook, each([]json.RawMessage{quotes, part}))
		}
		gotJSON, _ := json.Marshal(got)
		wantJSON, _ := json.Marshal(want)
		if err != nil || !reflect.DeepEqual(gotJSON, wantJSON) || len(want.Groups[0].Points) == 0 {
			t.Errorf("%v\n got %s\nwant %s", err, gotJSON, wantJSON)
		}
	}
}
