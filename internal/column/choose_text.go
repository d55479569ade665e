package column

import (
	"fmt"
	"slices"
	"strings"

	"github.com/chorus/chorus/internal/format"
	"github.com/chorus/chorus/internal/phrase"
)

// chooseText takes the review's own column, and with it every pro, con and open question.
func (c *chooser) chooseText() error {
	if len(c.Text) > 0 {
		return nil
	}
	answers := c.best(func(p *Profile) int { return rankIf(c.isAnswer(p)) })
	if c.helpDesk {
		answers = append(answers, c.best(func(p *Profile) int {
			return rankIf(p.isWords() && p.parsed.isOnRating() && p.parsed.ends(kindText|kindProse) && !p.parsed.isReply() && !slices.Contains(answers, p.name))
		})...)
	}
	for _, name := range answers {
		c.taken[name] = true
	}
	own, err := c.ownText(len(answers) > 0)
	if err != nil {
		return err
	}
	for _, name := range own {
		c.taken[name] = true
	}
	if c.table.Unordered {
		slices.Sort(own)
		slices.Sort(answers)
	}
	if c.taken[format.FollowUps] {
		own = append(own, format.FollowUps)
	}
	c.Text = slices.Concat(own, answers)
	return nil
}

// ownText returns the columns of the review itself. Beside answers, there need be none.
func (c *chooser) ownText(answered bool) ([]string, error) {
	prose := c.unnamedProse()
	named := c.best(func(p *Profile) int {
		n, rank := p.parsed, p.parsed.textRank()
		switch {
		case !p.isWords(), n.question:
			return 0
		case rank >= sureRank:
		case answered:
			// A product's description recurs, and notes beside a survey are the staff's.
			return rank * rankIf(c.helpDesk || rank > proseRank || !p.repeats() && !n.ends(kindThread) && !n.has(kindAnswer))
		// A doubtful name counts only if no other column has more to say.
		case len(prose) > 0 && ((n.unknown > 0 || n.has(kindAnswer)) && (len(prose) > 1 || prose[0] != p) || 4*p.words < prose[0].words):
			return 0
		}
		return rank
	})
	if len(named) == 0 && len(prose) == 2 && c.table.Headerless && prose[0].words > 2*prose[1].words {
		prose = prose[:1]
	}
	if len(named) == 0 {
		named = c.best(func(p *Profile) int {
			return rankIf(slices.Contains(prose, p) && (!answered || !c.helpDesk && isPart(p.name)))
		})
	}
	switch {
	case len(named) > 1 && slices.ContainsFunc(named, func(name string) bool { return !isPart(name) }):
		return nil, &format.ColumnError{Option: "text", Ambiguous: true, Candidates: named}
	case len(named) > 0 || answered:
		return named, nil
	}
	// Short answers, or a heading that is all there is.
	named = c.best(func(p *Profile) int {
		return rankIf(p.isWords() && (len(c.columns) == 1 || p.parsed.titleRank() > 0 || p.parsed.all&generalKinds == 0 && p.words > p.filled || p.parsed.question && p.parsed.wording.has(openQuestions)))
	})
	if len(named) == 1 {
		return named, nil
	}
	if i := slices.IndexFunc(c.columns, func(p *Profile) bool { return p.filled == 0 && p.parsed.textRank() >= sureRank }); i >= 0 {
		return nil, fmt.Errorf("column %q is empty in every row; export the reviews' text too, or name another column with --text", c.columns[i].name)
	}
	return nil, &format.ColumnError{Option: "text", Candidates: c.names}
}

// isPart reports whether a name is one of a series, as "Q2", "comment_2" and "food_feedback" are.
func isPart(column string) bool {
	n := parseName(column)
	numbered := strings.ContainsAny(column, "123456789") && !strings.Contains(column, "column ")
	return numbered && (strings.HasPrefix(string(n.wording), " q ") || strings.HasPrefix(string(n.wording), " question ") || n.textRank() > 0) ||
		n.unknown > 0 && n.textRank() > 0 && (n.ends(kindReview) || n.ends(kindText) && n.ends(kindThread))
}

// unnamedProse returns the columns of free text whose names do not make them
// something else, the wordiest first. One with very few words is no rival.
func (c *chooser) unnamedProse() (prose []*Profile) {
	const other = kindTitle | kindName | kindProduct | kindMaker | kindPerson | kindDetail
	for _, p := range c.columns {
		n := p.parsed
		if !c.taken[p.name] && p.isProse() && !n.question && (n.textRank() > 0 || !n.isReply() && (n.unknown > 2 || !n.ends(other))) {
			prose = append(prose, p)
		}
	}
	slices.SortStableFunc(prose, func(a, b *Profile) int { return b.words - a.words })
	if c.table.Headerless && len(prose) > 1 {
		prose = append(prose[:1], slices.DeleteFunc(prose[1:], (*Profile).repeats)...)
	}
	return slices.DeleteFunc(slices.Clone(prose), func(p *Profile) bool { return 20*p.words < prose[0].words })
}

// nameUnread tells of the free text that no role took.
func (c *chooser) nameUnread() error {
	if len(c.asked.Text) > 0 {
		return nil
	}
	prose := c.unnamedProse()
	unread := c.best(func(p *Profile) int {
		n := p.parsed
		if n.question {
			return rankIf(p.isWords() && !n.wording.has(tickBoxes) && !n.wording.has(ownName) && (n.wording.has(openQuestions) && !n.wording.has(facts) && p.distinct() > 2.5 || !c.holdsChoices(p)))
		}
		copied := n.has(kindDerived) || strings.HasPrefix(c.Text[0], p.name) || n.has(kindAnswer) && n.depth > 1
		return rankIf(slices.Contains(prose, p) && !p.repeats() && !copied && !slices.Contains(c.Private, p.name) && (p.isSentences() || p.words >= 6*p.filled))
	})
	if len(unread) > 0 {
		c.notef("these columns have text that is not read; --text names all those to read: %s", phrase.QuoteAll(unread, ", "))
	}
	return nil
}

func (c *chooser) chooseTitle() error {
	if len(c.asked.Text) > 0 {
		return nil
	}
	text := c.named(c.Text[0])
	best := c.best(func(p *Profile) int {
		if c.table.Headerless {
			return rankIf(p.isProse() && slices.Index(c.columns, p) == slices.Index(c.columns, text)-1)
		}
		rank := max(p.parsed.titleRank(), rankIf(c.helpDesk && p.parsed.wording.has(subjectLines)))
		// A heading that all of a product's reviews share is the product's.
		if rank == 0 || p.words == 0 || p.parsed.depth != text.parsed.depth || p.name == c.product || p.repeats() && p.filled > 3 && c.determines(c.product, p.name) {
			return 0
		}
		return rank
	})
	return c.take(&c.Title, "text", best[:min(1, len(best))])
}
