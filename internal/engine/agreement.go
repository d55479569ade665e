package engine

import (
	"context"
	"fmt"

	"github.com/chorus/chorus/internal/opinion"
	"github.com/chorus/chorus/internal/record"
)

// checkRatings fails where ratings and text disagree wholesale: most of those who
// rate low read as pleased, and those who rate high do not. The reverse proves
// nothing, as happy customers also answer "What should we improve?"; nor does
// praise at every rating, as unhappy ones also answer "What did you like?".
func (a *Annotator) checkRatings(ctx context.Context, rated []record.Record, scale opinion.Scale) error {
	const fewestLow, fewestHigh = 10, 3
	if !a.CountsOpinions() || len(rated) < fewestLow {
		return nil
	}
	low, example, err := a.readTextAlone(ctx, rated, scale, opinion.Negative)
	if err != nil || low.Positive < fewestLow || 3*low.Positive < 2*low.Judged() || low.Positive < 4*low.Negative {
		return err
	}
	high, _, err := a.readTextAlone(ctx, rated, scale, opinion.Positive)
	if err != nil || high.Positive >= fewestHigh && high.Positive > high.Negative {
		return err
	}
	return fmt.Errorf("the ratings and the text disagree: %d of %d sampled reviews that are rated low on the scale %g-%g read as positive, such as %.80q. "+
		"Give the right scale with --rating-scale (%[4]g-%[3]g if %[3]g is best), or if the letters look wrong the right --encoding, or set the ratings aside with --rating none",
		low.Positive, low.Judged(), scale.Min, scale.Max, example)
}

// readTextAlone counts, by their text, a few of the records whose rating has a polarity.
// It also returns a sentence of one that reads as positive.
func (a *Annotator) readTextAlone(ctx context.Context, rated []record.Record, scale opinion.Scale, side opinion.Polarity) (counts opinion.Counts, praise string, err error) {
	const enough = 32
	var unrated []record.Record
	for _, r := range rated {
		if len(unrated) < enough && scale.Polarity(r.Rating) == side {
			r.Document = new(*r.Document)
			r.Rating, unrated = nil, append(unrated, r)
		}
	}
	b, err := a.annotate(ctx, unrated, scale, &Codebook{})
	if err != nil {
		return counts, "", err
	}
	for index := range unrated {
		if praise == "" && b.polarityOfDocument(index) == opinion.Positive {
			praise = b.corpus.Quote(int(b.corpus.Documents[index].From))
		}
	}
	return a.count(b).Counts, praise, nil
}
