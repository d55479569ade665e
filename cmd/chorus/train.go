package main

type trainCommand struct {
	Sentiment trainSentimentCommand `cmd:"" help:"Adapt the sentiment model to your field, or train one for another language."`
	UniLM     trainUniLMCommand     `cmd:"" name:"unilm" help:"Fine-tune a BERT to write summaries, as Senti-UniLM or plain UniLM."`
	Seq2Seq   trainSeq2SeqCommand   `cmd:"" name:"seq2seq" help:"Fine-tune a BART, a T5 or a Pegasus to write summaries."`
}
