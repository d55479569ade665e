package column

import (
	"fmt"
	"slices"
	"strings"

	"github.com/chorus/chorus/internal/format"
	"github.com/chorus/chorus/internal/lang"
	"github.com/chorus/chorus/internal/value"
)

var (
	isAgent    = lang.Set(list("agents").Phrases)
	isMessage  = lang.Set(list("messages").Phrases)
	isTrial    = lang.Set(list("trials").Phrases)
	isCustomer = lang.Set(list("customers").Phrases)
)

// A Skip knows the rows that a company wrote: those whose Column has one of
// some folded Values, or else differs from the column Unlike.
type Skip struct {
	Column string   `json:"column"`
	Values []string `json:"values,omitempty"`
	Unlike string   `json:"unlike,omitempty"`
}

// isHelpDesk reports whether some columns are those of tickets. One word such as "subject" is not enough.
func isHelpDesk(columns []string) bool {
	signs := map[string]bool{}
	for _, column := range columns {
		if parseName(column).question {
			continue
		}
		words := splitWords(column)
		for i, word := range words {
			k := kindOf(word)
			if k&kindTicket != 0 {
				signs[strings.TrimSuffix(word, "s")] = true
			}
			if k&kindCase != 0 && (strings.Contains(column, ".") || i+1 < len(words) && kindOf(words[i+1])&(kindID|kindTotal) != 0) {
				return true
			}
		}
	}
	return len(signs) > 1
}

// inThread reports whether a path under the records is that of a ticket's
// messages. A comment on a rating is the customer's.
func inThread(path, records string) bool {
	n := parseName(strings.TrimPrefix(path, records+"."))
	return n.has(kindThread) && !n.isOnRating() && !n.question
}

func (n name) isOnRating() bool { return n.has(kindRating|kindNPS) || n.wording.has(satisfaction) }

// isOpening reports whether a path may be a ticket's first message, which the customer wrote.
func isOpening(path, records string) bool {
	n := parseName(path)
	return n.textRank() > 0 && !n.isOnRating() && !n.has(kindAnswer) && !inThread(path, records)
}

// setThreadsAside keeps the columns of a ticket's later messages from any role, if another has its first.
func (c *chooser) setThreadsAside() error {
	followed := c.named(format.FollowUps) != nil
	c.taken[format.FollowUps] = followed
	if c.helpDesk = isHelpDesk(c.names); !c.helpDesk {
		return nil
	}
	sure := slices.ContainsFunc(c.columns, func(p *Profile) bool {
		return p.parsed.has(kindCase|kindRequester|kindReply) || p.parsed.has(kindThread) && p.parsed.depth > 1
	})
	// A course has a subject and a status too, but its description recurs.
	if !slices.ContainsFunc(c.columns, func(p *Profile) bool {
		return p.isWords() && isOpening(p.name, c.Records) && !p.parsed.has(kindProduct) && (sure || !p.repeats())
	}) {
		return nil
	}
	for _, p := range c.columns {
		isText, nested := p.parsed.textRank() > 0, strings.Contains(strings.TrimPrefix(p.name, c.Records+"."), ".")
		if !c.taken[p.name] && inThread(p.name, c.Records) && (isText || nested) {
			if c.taken[p.name] = true; isText && p.isWords() && len(c.asked.Text) == 0 {
				fate := "is not read"
				if followed && nested {
					fate = "is read only where the customer wrote it"
				}
				c.notef("column %q %s, since it may hold agents' replies and private notes", p.name, fate)
			}
		}
	}
	return nil
}

// findAgentsRows finds the columns that mark the company's messages, where each message is a row, and its trials of a survey.
func (c *chooser) findAgentsRows() error {
	flagged, told := "", false
	for _, p := range c.columns {
		if c.taken[p.name] || p.parsed.question || p.distinct() > 16 || slices.ContainsFunc(c.asked.Where, func(field string) bool { return Match([]string{p.name}, field) != nil }) {
			continue
		}
		if p.parsed.wording.has(responseKinds) {
			if trials := slices.DeleteFunc(c.values(p, 16), func(word string) bool { return !isTrial(word) }); len(trials) > 0 {
				c.Skip, c.taken[p.name] = append(c.Skip, Skip{Column: p.name, Values: trials}), true
			}
		} else if values, byRole := c.companyValues(p); len(values) > 0 {
			c.Skip, c.taken[p.name] = append(c.Skip, Skip{Column: p.name, Values: values}), true
			if told = told || byRole; !byRole {
				flagged = p.name
			}
		}
	}
	if told || !c.helpDesk {
		return nil
	}
	for _, writer := range c.best(func(p *Profile) int { return rankIf(p.parsed.has(kindWriter)) }) {
		const form = kindID | kindContact
		for _, requester := range c.best(func(p *Profile) int {
			return rankIf(p.parsed.has(kindRequester) && p.parsed.last&form == c.named(writer).parsed.last&form)
		}) {
			c.Skip = append(c.Skip, Skip{Column: writer, Unlike: requester})
			return nil
		}
	}
	if flagged != "" && len(c.asked.Where)+len(c.asked.Text) == 0 && c.hasThreads() {
		return fmt.Errorf("column %q marks private notes, but no column tells agents' replies from the customers' words; keep those with --where, or read both with --text", flagged)
	}
	return nil
}

// hasThreads reports whether a ticket has several rows.
func (c *chooser) hasThreads() bool {
	return inThread(c.Records, "") || slices.ContainsFunc(c.columns, func(p *Profile) bool { return p.parsed.has(kindCase) && p.parsed.ends(kindID) && p.variety() < 0.8 })
}

// companyValues returns the values of a column that mark the company's messages,
// and whether they mark its replies, not only its notes.
func (c *chooser) companyValues(p *Profile) (values []string, replies bool) {
	n := p.parsed
	// Away from a help desk, a review may be private and a reviewer an admin.
	telling := c.helpDesk || n.has(kindWriter) || n.ends(kindInward) && !isNote(n.wording)
	if !telling || !n.ends(kindRole|kindOutward|kindInward) || !format.Within(p.name, c.Records) {
		return nil, false
	}
	all := c.values(p, 16)
	// Among the few sides of a conversation, whoever is not called the customer is the company.
	twoSided := c.helpDesk && n.has(kindWriter) && len(all) <= 4 && count(all, isCustomer) > 0 && c.hasThreads()
	for _, word := range all {
		switch marked, _ := n.flagsCompany(word); {
		case marked:
			values, replies = append(values, word), !isNote(n.wording)
		// Beside "customer", a user is an agent and a message is an agent's.
		case twoSided && !isCustomer(word), isAgent(word) && count(all, isCustomer)+count(all, isMessage) > 0, (word == "user" || isMessage(word)) && slices.Contains(all, "customer"):
			values, replies = append(values, word), replies || !isNote(wording(" "+word+" "))
		}
	}
	if len(values) == len(all) {
		return nil, false
	}
	return values, replies
}

// flagsCompany reads a folded yes or no under a name such as "private" or "incoming".
func (n name) flagsCompany(word string) (marked, isFlag bool) {
	yes, isVerdict := value.Verdict(word)
	return isVerdict && (yes && n.ends(kindOutward) || !yes && n.ends(kindInward)), isVerdict && n.ends(kindOutward|kindInward)
}

var privacy = phrases("privacy")

func isNote(w wording) bool { return w.has(privacy) }
