//go:build slow

package report

import (
	"bytes"
	"encoding/json"
	"math"
	"math/rand/v2"
	"os/exec"
	"reflect"
	"testing"

	"github.com/chorus/chorus"
	"github.com/chorus/chorus/internal/opinion"
	"github.com/chorus/chorus/internal/trend"
	"github.com/chorus/chorus/internal/typeset"
)

// A saved report has no Go to call, so its scripts repeat a little logic. This gives both the same cases.
func TestTheViewerAgreesWithGo(t *testing.T) {
	type call struct {
		Name string `json:"name"`
		Args []any  `json:"args"`
		want any
	}
	var calls []call
	add := func(want any, name string, args ...any) { calls = append(calls, call{name, args, want}) }
	for _, text := range []string{"", "plain", "=1+1", " +1", "\t-1", "@a", "＝1", "a\r\nb", "\u202e=1", "a\x00b\u0085c\u2028d", "\u00a0=1", "1-1"} {
		add(typeset.Cell(text), "cell", text)
	}
	random, told := rand.New(rand.NewPCG(1, 2)), 0
	share := func() chorus.Share {
		of := 1 + random.IntN([]int{15, 400, 40_000}[random.IntN(3)])
		return chorus.Share{Documents: int(math.Round(math.Pow(random.Float64(), 3) * float64(of))), Of: of}
	}
	id := opinion.ID(1)
	tally := func(s chorus.Share) opinion.Tally {
		return opinion.Tally{Documents: s.Of, Entries: []opinion.EntryCounts{{ID: id, Documents: s.Documents}}}
	}
	for range 2000 {
		a, b := share(), share()
		add(opinion.Percent(a.Documents, a.Of), "percent", a.Documents, a.Of)
		add(finePercent(a), "finePercent", a)
		var p any
		if shifts := trend.Differences(tally(a), tally(b), trend.EverySide([]opinion.ID{id})); shifts != nil {
			p, told = shifts[0].P, told+1
		}
		add(p, "beyondChance", a, b, 3)
		cost := &chorus.Cost{Unit: []string{"nps", "rating"}[random.IntN(2)]}
		cost.Estimate = random.NormFloat64()
		cost.High = cost.Estimate + math.Pow(random.Float64(), 4)
		add(costPhrase(cost), "costPhrase", cost)
	}
	if told < 500 || told > 1500 {
		t.Fatalf("%d of the differences are more than chance, which tests little", told)
	}

	node := exec.Command("node", "--input-type=module", "--eval", `
		import fs from "node:fs";
		const all = Object.assign({}, ...await Promise.all(["words", "table", "contrast", "survey"].map((name) => import("../viewer/assets/" + name + ".js"))));
		console.log(JSON.stringify(JSON.parse(fs.readFileSync(0)).map(({ name, args }) => all[name](...args))));`)
	given, _ := json.Marshal(calls)
	node.Stdin, node.Stderr = bytes.NewReader(given), t.Output()
	written, err := node.Output()
	var answers []any
	if err != nil || json.Unmarshal(written, &answers) != nil || len(answers) != len(calls) {
		t.Fatal("Node.js gave no answers: ", err)
	}
	for i, c := range calls {
		p, isNumber := answers[i].(float64)
		// Go keeps two digits of a p-value, and the last digits of the smallest are lost to both.
		if want, ok := c.want.(float64); ok && isNumber && math.Abs(p-want) <= 0.05*want+1e-290 {
			continue
		}
		if !reflect.DeepEqual(answers[i], c.want) {
			t.Errorf("%s%+v: the viewer gives %#v, and Go %#v", c.Name, c.Args, answers[i], c.want)
		}
	}
}
