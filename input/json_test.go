package input

import (
	"strings"
	"testing"
)

func TestJSON(t *testing.T) {
	three := []string{"1|Lamp|2||Dim.", "2|Lamp|4||Fine.", "3|Stool|5||Sturdy."}
	const lamp, stool = `[{"text":"Dim.","rating":2},{"text":"Fine.","rating":4}]`, `[{"text":"Sturdy.","rating":5}]`
	checkReads(t, []reads{
		{name: "array", file: "a.json", content: `[{"text":"Dim.","tags":["a b","c"]},null,{"text":null,"rating":4}]`, want: []string{"1||||Dim.", "3||4||"}},
		{name: "lines", file: "-", content: "{\"text\":\"Dim.\"}\r\n\r\n{\"text\":\"Fine.\"}", want: []string{"1||||Dim.", "3||||Fine."}},
		{name: "values end to end", file: "a.json", content: "{\n\"text\":\"Dim.\"\n}{\n\"text\":\"Fine.\"}", want: []string{"1||||Dim.", "2||||Fine."}},
		{name: "strings", file: "a.json", content: `["Dim.","Fine \ud83d"]`, want: []string{"1||||Dim.", "2||||Fine \ufffd"}},
		{name: "wrapped", file: "a.json", content: `{"meta":{"page":1},"data":{"reviews":` + lamp + `},"product":"Lamp"}`, want: three[:2]},
		{name: "arrays inside records", file: "a.json", content: `[{"name":"Lamp","rating":3,"description":"A lamp for any desk in any room","reviews":` + lamp + `},{"reviews":` + stool + `,"name":"Stool","rating":5}]`, want: three},
		{name: "arrays inside lines", file: "a.jsonl", content: `{"id":"Lamp","reviews":["Dim.","Fine."]}` + "\n" + `{"id":"Stool","reviews":[]}`, want: []string{"1|Lamp|||Dim.", "1|Lamp|||Fine.", "2|Stool|||"}},
		{name: "keyed by product", file: "a.json", content: `{"Lamp":` + lamp + `,"Stool":` + stool + `}`, want: three},
		{name: "keyed by id", file: "a.json", content: `{"r1":{"text":"Dim."},"r2":{"text":"Fine."}}`, want: []string{"1||||Dim.", "2||||Fine."}},
		{name: "replies in an array", file: "a.json", content: `[{"text":"Dim.","replies":[{"text":"We are so very sorry to hear it."},{"text":"Write to us."}]}]`, want: []string{"1||||Dim."}},
		{name: "values in wrappers", file: "a.json", content: `{"feed":{"entry":[{"im:rating":{"label":"2"},"title":{"label":"Meh"},"content":{"label":"Dim."}}]}}`, want: []string{"1||2||Meh\n\nDim."}},
		{name: "a path asked for", file: "a.json", content: `[{"text":"Dim.","notes":[{"en":"One."},{"en":"Two."}]}]`, opts: Options{Text: []string{"notes.en"}}, want: []string{"1||||One.", "2||||Two."}},
		{name: "two like arrays", file: "a.json", content: `{"count":3,"new":` + lamp + `,"old":` + stool + `}`, err: `"new.text", "old.text"`},
		{name: "rows as arrays", file: "a.json", content: `{"columns":["item","text"],"data":[["Lamp","Dim and dear, I am sad to say."]]}`, err: "an object for each review"},
		{name: "columns as arrays", file: "a.json", content: `{"item":["Lamp","Stool"],"text":["Dim.","Sturdy."]}`, err: "an object for each review"},
		{name: "columns as objects", file: "a.json", content: `{"text":{"0":"Dim.","1":"Sturdy."}}`, err: "an object for each review"},
		{name: "a cut line", file: "a.jsonl", content: "{\"text\":\"Dim.\"}\n{\"text\":\"Fi\n{\"text\":\"Ok\"}\n", err: "a.jsonl: row 2: the JSON is cut short"},
		{name: "two values in a line", file: "a.jsonl", content: "{\"text\":\"Dim.\"}\n{\"text\":\"A\"} {\"text\":\"B\"}\n", err: "row 2: the line goes on"},
		{name: "a cut array", file: "a.json", content: "[{\"text\":\"Dim.\"},\n{\"text\":\"Fine.\"}", err: "cut short at line 2"},
		{name: "a slip", file: "a.json", content: "[{\"text\":\"Dim.\"},\n{\"text\":Fine},\n{}\n]", err: "row 2: not valid JSON at line 2"},
		{name: "no records", file: "a.json", content: `[]`, err: "the file is empty"},
	})
}

func TestOneRecordWrapsALargeExport(t *testing.T) {
	count := (32<<20)/len(strings.Repeat("word ", 2000)) + 10
	reviews := `"reviews":[` + strings.Repeat(`{"text":"`+strings.Repeat("word ", 2000)+`"},`, count) + `{"text":"Last."}]`
	_, docs, err := read(t, "a.json", `{"product":"Lamp",`+reviews+`,"pages":7}`, Options{Limits: Limits{RecordBytes: 1 << 20}})
	if err != nil || len(docs) != count+1 || docs[0].Group != "Lamp" || docs[count].Group != "Lamp" {
		t.Errorf("got %d of %d documents, %v", len(docs), count+1, err)
	}
	if _, _, err := read(t, "a.json", `{`+reviews+`,"product":"Lamp"}`, Options{}); err == nil || !strings.Contains(err.Error(), "put it before them") {
		t.Errorf("a product that comes too late to label the reviews gave %v", err)
	}
}
