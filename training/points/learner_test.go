package main

import (
	"slices"
	"testing"
)

func TestALabelOnASentenceTeachesItsClause(t *testing.T) {
	labels := map[string]string{
		"the lid looks fine but the water leaks out":     "leaks",
		"the water leaks out but the handle looks fine":  "leaks",
		"the lid looks fine but the courier was so rude": "driver-rude",
		"the lid looks fine":                             "none",
	}
	var examples []*example
	for text, id := range labels {
		examples = append(examples, &example{text: text})
		if err := examples[len(examples)-1].label(id); err != nil {
			t.Fatal(err)
		}
	}
	examples, err := spell(append(examples, &example{text: "the water leaks out"}, &example{text: "but the courier was so rude"}))
	if err != nil {
		t.Fatal(err)
	}
	taught, tried := examples[:len(labels)], examples[len(labels):]
	l := newLearner(taught)
	l.train(150, func() []*example { return slices.Clone(taught) })
	l.predict(tried, func(index int, logits []float32) {
		for _, id := range []string{"leaks", "rude", "driver-rude", "fire"} {
			if want := id != "fire" && (id == "leaks") == (index == 0); logits[catalogue.Index[id]] > 0 != want {
				t.Errorf("%q has %.1f for %s", tried[index].text, logits[catalogue.Index[id]], id)
			}
		}
	})
	if (&example{}).label("no-such-point") == nil {
		t.Error("an unknown id was taken")
	}
}
