package chorus

// SetBudget lets a test spill and sample at a few kilobytes.
func (s *Summarizer) SetBudget(held, sorted, ranked int) {
	s.budget.held, s.budget.sorted, s.budget.ranked = held, sorted, ranked
}
