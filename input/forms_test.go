package input

import (
	"fmt"
	"strings"
	"testing"
)

// thrice writes a header and twelve rows, which fill a pattern with their number and with three answers in turn.
func thrice(header, pattern string, answers ...string) string {
	for i := range 12 {
		header += "\n" + fmt.Sprintf(pattern, i+13, answers[i%3])
	}
	return header
}

func TestFormsOfOtherToolsAndLanguages(t *testing.T) {
	for _, c := range []struct{ content, roles, totals string }{
		{
			thrice("answer,answerlabel,comment,sent,responded", "%[2]s,2025-02-%[1]d,2025-03-%[1]d", "9,Promoter,It fits well.", "3,Detractor,It tore.", "6,Detractor,It is thin."),
			"comment||answer|0-10|responded", `12 [""] 6.00 of 12 [2025-03]`,
		},
		{
			thrice("CommentingUserScore,CommentType,CommentText", "%d,%s", "Positive,It fits well.", "Negative,It tore.", "Neutral,It is thin."),
			"CommentText||CommentType|1-5|", `12 [""] 3.00 of 12 [undated]`,
		},
		{
			thrice("snapshot_date,satisfaction,comment", "2025-09-%d,%s", "5,It fits well.", "999,It tore.", "2,It is thin."),
			"comment||satisfaction|1-5|", `12 [""] 3.50 of 8 [undated]`,
		},
		{
			thrice("date,Response Type,LTR,Anything else?", "2025-03-%d,%s", "IP Address,2,It tore.", "Survey Preview,5,test", "IP Address,4,Too thin."),
			"Anything else?||LTR|0-10|date", `8 [""] 3.00 of 8 [2025-03]`,
		},
		{
			thrice(`n,"How satisfied are you? (1 = very satisfied, 4 = not at all satisfied)",Why?`, "%d,%s", "1,It fits well.", "4,It tore.", "1,It is warm."),
			"Why?||How satisfied are you? (1 = very satisfied, 4 = not at all satisfied)|1-4|", `12 [""] 3.00 of 12 [undated]`,
		},
		{
			thrice("Nr,Weiterempfehlung,Kommentar", "%d,%s", "Ja,Passt gut.", "Nein,Gerissen.", "Ja,Schön warm."),
			"Kommentar||Weiterempfehlung|0-1|", `12 [""] 0.67 of 12 [undated]`,
		},
		{
			thrice("n,ticket_id,auteur_type,message", "%d,1,%s", "client,Il est cassé.", "conseiller,Ravi de vous aider.", "robot,Bienvenue chez nous."),
			"message|||0-0|", `4 [""] 0.00 of 0 [undated]`,
		},
		{
			thrice("review,title,year", "Seen %d times.,%s", "Bad Boys,1995", "The Good Shepherd,2006", "Bad Boys,1995"),
			"review|title||0-0|", `12 ["Bad Boys" "The Good Shepherd"] 0.00 of 0 [undated]`,
		},
		{
			thrice("Ora,Quanto è probabile che ci consigli?,Cosa ti è piaciuto?,Cosa possiamo migliorare?", "%d/03/2025 10.11.12,%s", "2,Il personale,Il prezzo", "3,La vista,Il bagno", "4,La cena,Il letto"),
			"Cosa ti è piaciuto?+Cosa possiamo migliorare?||Quanto è probabile che ci consigli?|0-10|Ora", `12 [""] 3.00 of 12 [2025-03]`,
		},
		{
			thrice("タイムスタンプ,勧める可能性は？,良かった点を教えてください,改善点を教えてください", "2025/03/%d,%s", "2,朝食の種類,料金の高さ", "3,駅からの近さ,部屋の狭さ", "4,接客の態度,夜の騒音"),
			"良かった点を教えてください+改善点を教えてください||勧める可能性は？|0-10|タイムスタンプ", `12 [""] 3.00 of 12 [2025-03]`,
		},
	} {
		in, docs, err := read(t, "a.csv", c.content, Options{})
		if err != nil {
			t.Errorf("%s: %v", c.roles, err)
		} else if roles(in) != c.roles || totals(docs) != c.totals {
			t.Errorf("\n got %s, %s\nwant %s, %s", roles(in), totals(docs), c.roles, c.totals)
		}
	}
}

func TestATicketHasAllItsCustomersMessages(t *testing.T) {
	expand := strings.NewReplacer("OPEN", `"The zip broke."`, "NOTE", `"Stall him."`, "REPLY", `"We are glad to help you with that, and will write soon."`, "MORE", `"Now the hood leaks."`)
	for tool, ticket := range map[string]string{
		"by the requester": `{"status": "open", "priority": "low", "description": OPEN, "comments": [{"author_id": 5, "public": true, "body": OPEN},
			{"author_id": 9, "public": true, "body": REPLY}, {"author_id": 5, "public": false, "body": NOTE}, {"author_id": 5, "public": true, "body": MORE}], "requester_id": 5}`,
		"by who opened it": `{"status": "open", "priority": "low", "description": OPEN, "comments": [{"author_id": 5, "body": OPEN}, {"author_id": 9, "body": REPLY}, {"author_id": 5, "body": MORE}]}`,
		"by role": `{"source": {"body": OPEN}, "conversation_parts": {"parts": [{"part_type": "note", "body": NOTE, "author": {"type": "admin"}},
			{"part_type": "comment", "body": REPLY, "author": {"type": "bot"}}, {"part_type": "comment", "body": MORE, "author": {"type": "user"}}]}}`,
		"by direction, with a quotation": `{"status": 2, "description_text": OPEN, "conversations": [{"body_text": NOTE, "incoming": true, "private": true}, {"body_text": REPLY, "incoming": false, "private": false},
			{"body_text": "Now the hood leaks.\nOn Monday, Pat wrote:\nWe are glad to help you with that, and will write soon.", "incoming": true, "private": false}]}`,
	} {
		_, docs, err := read(t, "a.json", "["+expand.Replace(ticket)+"]", Options{})
		if err != nil || len(docs) != 1 || docs[0].Text != "The zip broke.\n\nNow the hood leaks." {
			t.Errorf("%s: %+v, %v", tool, docs, err)
		}
	}
}
