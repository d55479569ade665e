package theme

import (
	"slices"
	"sync"

	"github.com/chorus/chorus/internal/lang"
	"github.com/chorus/chorus/internal/text"
)

func list(name string) lang.List { return lang.List{Subject: "themes", Name: name} }

// genericIn holds the nouns that reviews use whatever they are about, and in
// languages that inflect much, their stems too.
var genericIn = lang.Lazy(func(language text.Language) map[string]bool {
	words := map[string]bool{}
	for word := range list("generic").Words(language) {
		if words[word] = true; language != text.English {
			words[text.Stem(word, language)] = true
		}
	}
	return words
})

var (
	// isAttribute reports a noun that only says how good the noun before it is.
	isAttribute      = lang.Set(list("attributes").Words)
	isOftenPointedAt = lang.Set(list("often pointed at").Words)
	featureLeads     = sync.OnceValue(func() []string { return slices.Collect(list("before features").Words(text.English)) })
)
