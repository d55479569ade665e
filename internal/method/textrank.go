package method

import "context"

// textRank is PageRank on the graph of sentences: TextRank (Mihalcea and Tarau,
// 2004) with the overlap similarity, and LexRank (Erkan and Radev, 2004) with
// the cosine.
func textRank(ctx context.Context, in *Input) (Result, error) {
	w, err := in.operator(ctx)
	if err != nil {
		return Result{}, err
	}
	scores, err := in.pageRank(ctx, w)
	if err != nil {
		return Result{}, err
	}
	return in.top(scores), nil
}
