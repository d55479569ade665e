package text

import (
	"regexp"
	"strings"
	"testing"
)

// asideCases write what is set aside as {kind:text}.
var asideCases = []string{
	"Great pool.{reply:Thank you for your review. Come back soon.}",
	"The bed was hard. {reply:Dear Sam, thank you for your feedback. We hope to welcome you back.}",
	"The bed was hard. {reply:Thank you for your feedback. We are sorry to hear about your stay.}",
	"Cold soup.\n{reply:Response from the owner\nWe will do better.}",
	"Cold soup. {reply:Owner's response: We are sorry to hear that you waited.}",
	"Clean room. The bed was...More{reply:Thanks for coming!}",
	"Zimmer war laut.\n\n{reply:Lieber Gast, vielen Dank für Ihre Bewertung.}",
	"Chambre bruyante.{reply:Bonjour, merci pour votre avis.}",
	"La sopa estaba fría. {reply:Estimado cliente, gracias por su comentario. Esperamos volver a verle.}",
	"房间很吵。\n{reply:尊敬的客人，感谢您的点评，期待您的再次光临。}",
	"Nice lobby. You will be sorry if you book your stay here. The bed had bugs.",
	"Good app. Sorry, but your rating is fake. It stole my money.",
	"Lovely lobby. The manager just said sorry you did not enjoy your stay. The room was filthy.",
	"It crashes. Dear Uber, thanks for your feedback but it still crashes.",
	"It crashes.\nThanks for your feedback, but it still crashes.",
	"I complained. All they said was:\nDear guest, thank you for your feedback. We are sorry to hear about your stay. Useless.",
	`I wrote twice. "Thank you for your feedback. We are sorry to hear that you waited. We hope to see you again." No refund.`,
	"Cold soup. Response from the owner was rude. Never again.",
	`Cold soup. Owner's response: "thank you for your feedback". Never again.`,
	"Good bass.Thank you for taking your time to read this review.",
	"bad app.it crashes.thanks for your feedback team but fix it",

	"{non_answer:No comment}", "{non_answer:n/a}", "{non_answer:I can't think of any downsides.}", "{non_answer:I don’t know}",
	"{non_answer:I have no further comments at this time, thanks.}", "{non_answer:Nothing comes to mind}",
	"{non_answer:Keine Anmerkungen}", "{non_answer:Rien à signaler}", "{non_answer:Je ne sais pas}", "{non_answer:No lo se}",
	"{non_answer:Niente da aggiungere}", "{non_answer:Nada a declarar}", "{non_answer:n.v.t.}", "{non_answer:Не знаю}",
	"{non_answer:Yorum yok}", "{non_answer:没有意见}", "{non_answer:特になし}", "{non_answer:딱히 없습니다}",
	"Pros: the pool Cons: {non_answer:None}", "The pool is warm.\n\n{non_answer:Nothing to add}",
	"No complaints. It works.", "Nothing special", "Not for me", "No good", "Nothing works", "It did nothing", "No support", "Nothing to do", "Not again", "Thanks for nothing",
	"Would I buy it again? No.", "I waited for a refund. Nothing. I called again.", "No me gusta", "不好", "Nicht gut", "Не работает",

	"My parcel arrived damaged. {sign_off:Thanks in advance!}", "My parcel is late, {sign_off:thank you for your help :)}",
	"{sign_off:Hi team,}\nThe lid leaks.\n{sign_off:Kind regards,\nJo Lee\nAcme Ltd}", "The lid leaks. {sign_off:Thanks, Jo}",
	"Der Deckel ist undicht. {sign_off:Vielen Dank im Voraus!}", "Le colis est perdu. {sign_off:Merci d'avance. Cordialement}",
	"画面が映りません。{sign_off:よろしくお願いします。}", "包装破了，{sign_off:谢谢}",
	"My refund is late.\n\n{sign_off:Best,\nJo Lee}", "It broke.\n{sign_off:Thanks a million,\nJo}", "Best", "The best, Jo says.", "{non_answer:Not that I'm aware of}",
	"Thank you!", "Late again. Thanks Uber", "Thanks to the nurse I slept.", "It broke. {sign_off:Thanks.}\nWorst App Ever", "He never said thanks",

	"{translation:(Translated by Google)} The soup was cold. {translation:(Original) La sopa llegó fría.}",
	"{translation:La sopa llegó fría.\n\n(Translated by Google)}\nThe soup was cold.",
	"{translation:（由 Google 翻译）}汤是冷的。{translation:（原文）The soup was cold.}",
	"The soup was cold. {translation:(Translated by Google)}", "I like the blue one (Original) more than the new.",

	"{automated:The host canceled this reservation 3 days before arrival. This is an automated posting.}",
	"{automated:[This review was collected as part of a promotion.]} Too sweet.", "{automated:此用户没有填写评价。}",
	`I wrote to support. "This is an automated message." Useless.`, "All I got was this is an automated message",
}

var asideMarks = regexp.MustCompile(`\{\w+:|\}`)

func TestAsides(t *testing.T) {
	for _, want := range asideCases {
		text := asideMarks.ReplaceAllString(want, "")
		var got strings.Builder
		done := int32(0)
		for _, aside := range analyze(t, "A neighbour. Thanks.", text).AsidesOf(1) {
			got.WriteString(text[done:aside.Start] + "{" + aside.Kind.String() + ":" + text[aside.Start:aside.End] + "}")
			done = aside.End
		}
		if got.WriteString(text[done:]); got.String() != want {
			t.Errorf("\n got %q\nwant %q", got.String(), want)
		}
	}
}

func TestAPhraseKeepsAllItsWords(t *testing.T) {
	if words := NewAnalyzer().Words("No comment!"); len(words) != 2 || words[1].Stem != "comment" {
		t.Errorf("got %d words", len(words))
	}
}
