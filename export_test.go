package chorus

// SetBudget lets a test spill and sample at a few kilobytes.
func (s *Summarizer) SetBudget(held, sorted, ranked int) {
	s.engine.Budget.Held, s.engine.Budget.Sorted, s.engine.Budget.Ranked = held, sorted, ranked
}
