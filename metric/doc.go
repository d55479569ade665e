// Package metric scores summaries against reference summaries.
//
// There are three ways in. [Rouge] scores one summary. [Evaluate] scores many,
// by any list of measures, on every core. A [Scorer] gives each measure as a
// method on tokenized texts, for a search that scores the same text many times.
//
// Where a measure has a standard program, the result is that program's:
//
//   - ROUGE-N, L and Lsum are those of Python's rouge-score 0.1.2 with its
//     stemmer on. Text in other scripts than Latin, which it drops, is scored
//     too; see [Scorer.Tokenize].
//   - BLEU is sacreBLEU 2.6's, with case:mixed|eff:no|tok:13a|smooth:exp.
//   - The gets measures are those of Python's rouge 1.0.1, which the code of the
//     GETS paper installs.
//
// Scores run from 0 to 1, but for LCS, which counts words.
package metric
