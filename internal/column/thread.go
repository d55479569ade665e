package column

import (
	"slices"
	"strings"

	"github.com/chorus/chorus/internal/format"
	"github.com/chorus/chorus/internal/groupname"
)

// FindThread returns the messages of nested tickets, or nil if the records are none.
func FindThread(leaves []format.Leaf, records string) *format.Thread {
	var paths []string
	var body format.Leaf
	for _, l := range leaves {
		paths = append(paths, l.Path)
		if l.Array != records && format.Within(l.Array, records) && inThread(l.Array, records) && parseName(l.Path).textRank() > parseName(body.Path).textRank() {
			body = l
		}
	}
	if body.Path == "" || !isHelpDesk(paths) {
		return nil
	}
	return &format.Thread{Array: body.Array, FollowUps: thread{body.Path, map[string]name{}}.followUps}
}

type thread struct {
	// body is the path of a message's text.
	body  string
	names map[string]name
}

func (t thread) name(path string) name {
	if _, found := t.names[path]; !found {
		t.names[path] = parseName(path)
	}
	return t.names[path]
}

// followUps joins what the customer wrote after opening a ticket. A message in doubt is left out.
func (t thread) followUps(ticket []format.Field, messages [][]format.Field) string {
	isOpening := func(text string) bool {
		return text != "" && slices.ContainsFunc(ticket, func(f format.Field) bool { return strings.TrimSpace(f.Value) == text })
	}
	customer, saysCustomer := t.people(ticket, kindRequester), false
	for _, message := range messages {
		if len(customer) == 0 && isOpening(t.text(message)) {
			customer = t.people(message, kindWriter)
		}
		saysCustomer = saysCustomer || slices.ContainsFunc(message, func(f format.Field) bool { return strings.EqualFold(f.Value, "customer") })
	}
	var words []string
	previous := ""
	for _, message := range messages {
		theirs, companys := slices.ContainsFunc(t.people(message, kindWriter), func(id string) bool { return slices.Contains(customer, id) }), false
		for _, f := range message {
			if n := t.name(f.Name); n.ends(kindRole | kindOutward | kindInward) {
				word := groupname.Fold(f.Value)
				marked, isFlag := n.flagsCompany(word)
				companys = companys || marked || isAgent(word) || word == "user" && saysCustomer
				theirs = theirs || isCustomer(word) || isFlag && !isNote(n.wording)
			}
		}
		text := t.text(message)
		if own := withoutQuoted(text, previous); theirs && !companys && own != "" && !isOpening(text) {
			words = append(words, own)
		}
		previous = text
	}
	return strings.Join(words, "\n\n")
}

func (t thread) text(message []format.Field) string {
	if i := slices.IndexFunc(message, func(f format.Field) bool { return f.Name == t.body }); i >= 0 {
		return strings.TrimSpace(message[i].Value)
	}
	return ""
}

// people returns the ids and addresses of those who have a role.
func (t thread) people(fields []format.Field, role kind) (ids []string) {
	for _, f := range fields {
		if n := t.name(f.Name); n.has(role) && n.unknown == 0 && n.last&generalKinds&^(kindPerson|kindID|kindContact) == 0 && f.Value != "" {
			ids = append(ids, f.Value)
		}
	}
	return ids
}

// withoutQuoted cuts an e-mail where it quotes the one before, with the line that introduces that.
func withoutQuoted(text, previous string) string {
	const telling = 40
	own, _, _ := strings.Cut(text, "\n>")
	if len(previous) >= telling {
		own, _, _ = strings.Cut(own, previous[:telling])
	}
	if own = strings.TrimSpace(own); own != text && strings.HasSuffix(own, ":") {
		own = strings.TrimSpace(own[:max(0, strings.LastIndexAny(own, "\n"))])
	}
	return own
}
