package survey

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/chorus/chorus/internal/opinion"
)

var (
	stars, outOfTen = opinion.Scale{Min: 1, Max: 5}, opinion.Scale{Max: 10}
	complaints      = []opinion.ID{opinion.NewID(opinion.Point, "a"), opinion.NewID(opinion.Point, "b"), opinion.NewID(opinion.Point, "c"), opinion.NewID(opinion.Point, "d")}
)

type respondents struct {
	Scores
	tally opinion.Tally
	scale opinion.Scale
}

func (r *respondents) add(rating float64, made ...int) {
	var ids []opinion.ID
	var annotations []opinion.Annotation
	for _, index := range made {
		ids, annotations = append(ids, complaints[index]), append(annotations, opinion.Annotation{Entry: complaints[index], Polarity: opinion.Negative})
	}
	var one opinion.Tally
	one.SetDocument(opinion.Neutral, &rating, annotations)
	r.tally.Add(&one)
	r.Count(ids, rating, r.scale)
}

func (r *respondents) costs() map[opinion.ID]Cost { return r.Costs(complaints, &r.tally, r.scale) }

// losses are the true costs, in lengths of the scale. The third complaint costs nothing, but comes with the first.
var losses = [4]float64{0.45, 0.25, 0, 0.15}

// simulate draws ratings whose mean falls by each loss, and whose spread and skew depend on that mean.
func simulate(random *rand.Rand, size int, scale opinion.Scale) *respondents {
	r := &respondents{scale: scale}
	for range size {
		first := random.Float64() < 0.2
		with := map[bool]float64{true: 0.5, false: 0.08}[first]
		var made []int
		mean := 0.9
		for index, makes := range [4]bool{first, random.Float64() < 0.15, random.Float64() < with, random.Float64() < 0.05} {
			if makes {
				made, mean = append(made, index), mean-losses[index]
			}
		}
		steps, step := map[bool]int{true: 2, false: 4}[HasNPS(scale)], 0
		for range steps {
			if random.Float64() < mean {
				step++
			}
		}
		if HasNPS(scale) {
			r.add(float64([3]int{random.IntN(7), 7 + random.IntN(2), 9 + random.IntN(2)}[step]), made...)
		} else {
			r.add(float64(1+step), made...)
		}
	}
	return r
}

// The figures that docs/surveys.md gives are those of go test -v -run Cover.
func TestCostsCoverTheTruth(t *testing.T) {
	const runs = 1000
	for scale, length := range map[opinion.Scale]float64{stars: 4, outOfTen: 200} {
		for _, size := range []int{80, 250, 1000} {
			random, covered, told := rand.New(rand.NewPCG(16, uint64(size))), [5]int{}, [5]int{}
			for range runs {
				r := simulate(random, size, scale)
				costs := r.costs()
				for index, id := range complaints {
					cost, known := costs[id]
					if !known {
						continue
					}
					truth := length * losses[index] * float64(r.tally.Of(id).Documents) / float64(size)
					told[index], told[4] = told[index]+1, told[4]+1
					if cost.All.Low <= truth && truth <= cost.All.High {
						covered[index], covered[4] = covered[index]+1, covered[4]+1
					}
				}
			}
			share := float64(covered[4]) / float64(told[4])
			t.Logf("scale %v, %d responses: %.1f%% covered (%v of %v)", scale, size, 100*share, covered[:4], told[:4])
			if share < 0.94 || share > 0.98 {
				t.Errorf("scale %v, %d responses: %.3f of the intervals cover the truth", scale, size, share)
			}
		}
	}
}

func TestNPSCoversTheTruth(t *testing.T) {
	const runs = 4000
	for _, size := range []int{15, 60, 400} {
		random, covered := rand.New(rand.NewPCG(3, uint64(size))), 0
		for range runs {
			detractors := random.Float64() / 2
			promoters := random.Float64() * (1 - detractors)
			distribution := make([]int, 11)
			for range size {
				switch x := random.Float64(); {
				case x < detractors:
					distribution[random.IntN(7)]++
				case x < detractors+promoters:
					distribution[9+random.IntN(2)]++
				default:
					distribution[7+random.IntN(2)]++
				}
			}
			if nps, truth := NPSOf(distribution), 100*(promoters-detractors); nps.Low <= truth && truth <= nps.High {
				covered++
			}
		}
		share := float64(covered) / runs
		if t.Logf("%d responses: %.1f%% covered", size, 100*share); share < 0.94 || share > 0.97 {
			t.Errorf("%d responses: %.3f of the intervals cover the truth", size, share)
		}
	}
}

func TestNPSCountsEachClass(t *testing.T) {
	nps := NPSOf([]int{1, 0, 0, 0, 0, 4, 15, 10, 20, 20, 30})
	if nps.Estimate != 30 || nps.Promoters != 50 || nps.Passives != 30 || nps.Detractors != 20 {
		t.Errorf("%+v", nps)
	}
}

// With one complaint the regression is a difference of two means, and HC2 is Welch's variance.
func TestOneCostIsADifferenceOfMeans(t *testing.T) {
	r := &respondents{scale: stars}
	for range 5 {
		r.add(1, 0)
		r.add(3, 0)
		for range 3 {
			r.add(4)
			r.add(5)
		}
	}
	const welch, oneMore, t9 = 10.0/9/10 + 7.5/29/30, (10 + 7.5 + 2*2) / 38 * (1.0/10 + 1.0/30) * (1.0/10 + 1.0/30), 2.262157
	cost, margin := r.costs()[complaints[0]], t9*math.Sqrt(welch+oneMore)
	if cost.Each.Estimate != 2.5 || cost.All.Estimate != 0.625 || math.Abs(cost.Each.High-2.5-margin) > 1e-3 {
		t.Errorf("%+v, want a margin of %g", cost, margin)
	}
}

func TestComplaintsThatAlwaysComeTogetherHaveNoCost(t *testing.T) {
	r := &respondents{scale: stars}
	for range 10 {
		r.add(2, 0, 1)
		r.add(4, 2)
		r.add(5)
	}
	if costs := r.costs(); len(costs) != 1 || costs[complaints[2]].Each.Estimate != 1 {
		t.Errorf("%+v", costs)
	}
}

func TestPartsAddUpExactlyThroughJSON(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	whole := simulate(random, 900, outOfTen)
	random = rand.New(rand.NewPCG(1, 2))
	parts := []*respondents{simulate(random, 100, outOfTen), simulate(random, 500, outOfTen), simulate(random, 300, outOfTen)}
	joined := &respondents{scale: outOfTen, tally: whole.tally}
	for _, index := range []int{2, 0, 1} {
		var sent Scores
		encoded, _ := json.Marshal(parts[index].Scores)
		if err := json.Unmarshal(encoded, &sent); err != nil {
			t.Fatal(err)
		}
		joined.Add(&sent)
	}
	if got, want := joined.costs(), whole.costs(); len(want) != 4 || !reflect.DeepEqual(got, want) {
		t.Errorf("%v, want %v", got, want)
	}
}
