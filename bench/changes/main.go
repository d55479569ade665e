// Changes measures how often chorus tells a planted complaint, and how often it raises a false alarm.
//
// usage: changes [-held] [-runs N] [-v] DATA
//
// DATA holds reviews/. Each run deals real reviews at random into nine weeks of 250. In a planted run, 20 of
// the last week's give way to made-up ones that make one complaint, in the twelve wordings of planted.txt, most of
// them beside a sentence of a real unhappy review. The complaint is told if it is new or rising with five or more
// planted rows, which are at least half of its surplus. In a run with a changed mix, the products whose reviews
// are worst have three times their share of the last week.
package main

import (
	"cmp"
	"context"
	_ "embed"
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/chorus/chorus"
	"github.com/chorus/chorus/input"
	"github.com/chorus/chorus/internal/report"
)

const weekly, plantedReviews = 250, 20

var (
	//go:embed planted.txt
	plantedFile string

	tunedOn  = []string{"app-social", "amazon-devices", "hotels", "mcdonalds"}
	heldBack = []string{"app-uber", "clothing", "restaurants-zomato", "icecream"}
	lastWeek = time.Date(2025, 6, 2, 0, 0, 0, 0, time.UTC)

	held    = flag.Bool("held", false, "use the files that no setting was tuned on")
	runs    = flag.Int("runs", 20, "planted runs for each complaint, and steady ones of each sort")
	weeks   = flag.Int("weeks", 9, "weeks in a run")
	seed    = flag.Uint64("seed", 1, "of the random numbers")
	verbose = flag.Bool("v", false, "print every change on standard error")
)

func main() {
	if flag.Parse(); flag.NArg() != 1 {
		log.Fatal("usage: changes [-held] [-runs N] [-v] DATA")
	}
	files := tunedOn
	if *held {
		files = heldBack
	}
	table := report.Table{Labels: 1, Header: []string{"File", "Told, in the catalogue", "Rows", "Told, outside it", "Rows", "Other changes", "Alarms, steady", "Alarms, changed mix"}}
	var all scores
	for _, name := range files {
		s, err := measure(filepath.Join(flag.Arg(0), "reviews", name+".csv.gz"), name)
		if err != nil {
			log.Fatal(err)
		}
		table.Add(s.cells(name)...)
		for i := range all {
			all[i].part, all[i].whole = all[i].part+s[i].part, all[i].whole+s[i].whole
		}
	}
	table.Add(all.cells("All")...)
	fmt.Print(table.Draw(report.Markdown))
}

// scores has a share for each column of the table.
type scores [7]share

const listedTold, unlistedTold, others, steadyAlarms, mixAlarms = 0, 2, 4, 5, 6

type share struct{ part, whole int }

func (s *share) count(is bool) {
	if s.whole++; is {
		s.part++
	}
}

func (s *scores) cells(name string) []string {
	cells := []string{name}
	for i, each := range s {
		if i == listedTold+1 || i == unlistedTold+1 {
			cells = append(cells, fmt.Sprintf("%.1f", float64(each.part)/float64(max(1, each.whole))))
		} else {
			cells = append(cells, fmt.Sprintf("%d/%d", each.part, each.whole))
		}
	}
	return cells
}

func measure(path, name string) (s scores, err error) {
	export, err := input.Read(context.Background(), input.Options{}, path)
	if err != nil {
		return s, err
	}
	summarizer, err := chorus.New(chorus.Options{RatingScale: export.Scale})
	if err != nil {
		return s, err
	}
	p := newPool(export.Documents)
	find := func(sort string, documents []chorus.Document) []chorus.PointChange {
		found, failure := summarizer.Changes(context.Background(), documents, chorus.ChangeQuery{Since: lastWeek, Rows: true})
		if err = cmp.Or(err, failure); err != nil {
			return nil
		}
		for _, c := range found.Changes {
			if *verbose {
				fmt.Fprintf(os.Stderr, "%s %s: %s %q %v %v, %d planted, p %g\n", name, sort, c.Kind, c.Name, c.Before, c.After, plantedIn(c), c.P)
			}
		}
		return found.Changes
	}
	for range *runs {
		s[steadyAlarms].count(len(find("steady", p.deal(false))) > 0)
		s[mixAlarms].count(len(find("mix", p.deal(true))) > 0)
		for block := range strings.SplitSeq(strings.TrimSpace(plantedFile), "\n\n") {
			lines := strings.Split(block, "\n")
			if head := strings.Fields(lines[0]); head[2] == name {
				s.judge(find(head[0], p.plant(p.deal(false), lines[1:])), map[string]int{"listed": listedTold, "unlisted": unlistedTold}[head[1]])
			}
		}
	}
	return s, err
}

// judge scores a planted run.
func (s *scores) judge(changes []chorus.PointChange, told int) {
	const fewest = 5
	at := slices.IndexFunc(changes, func(c chorus.PointChange) bool {
		surplus := c.After.Documents - c.Before.Documents*c.After.Of/c.Before.Of
		return c.Alarms() && plantedIn(c) >= fewest && 2*plantedIn(c) >= surplus
	})
	if s[told].count(at >= 0); at >= 0 {
		s[told+1].part, s[told+1].whole = s[told+1].part+plantedIn(changes[at]), s[told+1].whole+1
		changes = slices.Delete(changes, at, at+1)
	}
	s[others].count(len(changes) > 0)
}

func plantedIn(c chorus.PointChange) (rows int) {
	for _, row := range c.Rows {
		if row.File == "planted" {
			rows++
		}
	}
	return rows
}

// A pool is a file's reviews with text, each once.
type pool struct {
	*rand.Rand
	reviews []chorus.Document
	unhappy []string
	// worst marks the products with the lowest ratings, up to a quarter of the reviews.
	worst map[string]bool
}

func newPool(documents []chorus.Document) *pool {
	p := &pool{Rand: rand.New(rand.NewPCG(*seed, 16)), worst: map[string]bool{}}
	seen, sizes, stars := map[string]bool{}, map[string]float64{}, map[string]float64{}
	var products []string
	for _, d := range documents {
		if d.Text == "" || d.Rating == nil || seen[d.Text] {
			continue
		}
		if sizes[d.Group] == 0 {
			products = append(products, d.Group)
		}
		seen[d.Text], p.reviews = true, append(p.reviews, d)
		sizes[d.Group], stars[d.Group] = sizes[d.Group]+1, stars[d.Group]+*d.Rating
		if sentence, _, _ := strings.Cut(d.Text, ". "); *d.Rating <= 2 && len(sentence) < 150 {
			p.unhappy = append(p.unhappy, strings.TrimRight(sentence, ".")+".")
		}
	}
	slices.SortStableFunc(products, func(a, b string) int { return cmp.Compare(stars[a]/sizes[a], stars[b]/sizes[b]) })
	for taken := 0.0; 4*taken < float64(len(p.reviews)); products = products[1:] {
		p.worst[products[0]], taken = true, taken+sizes[products[0]]
	}
	return p
}

// deal returns dated reviews, the last week's first.
func (p *pool) deal(changeMix bool) (dealt []chorus.Document) {
	for _, index := range p.Perm(len(p.reviews)) {
		d, week := p.reviews[index], len(dealt)/weekly
		if week == *weeks {
			break
		}
		// One in nine of the other three quarters leaves them a quarter of the week.
		if changeMix && week == 0 && !p.worst[d.Group] && p.IntN(9) > 0 {
			continue
		}
		d.Date = lastWeek.AddDate(0, 0, p.IntN(7)-7*week)
		dealt = append(dealt, d)
	}
	return dealt
}

func (p *pool) plant(dealt []chorus.Document, wordings []string) []chorus.Document {
	order := p.Perm(len(wordings))
	for i := range plantedReviews {
		text, beside := wordings[order[i%len(order)]], p.unhappy[p.IntN(len(p.unhappy))]
		// A wording's second use never stands alone, so that no two reviews are the same.
		if choice := p.IntN(3); choice == 0 {
			text = beside + " " + text
		} else if choice == 1 || i >= len(order) {
			text += " " + beside
		}
		dealt[i].Text, dealt[i].Rating, dealt[i].File = text, new(float64(1+p.IntN(2))), "planted"
	}
	return dealt
}
