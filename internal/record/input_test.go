package record

import (
	"slices"
	"strconv"
	"testing"
)

func TestManyShortRecordsArePackedWithoutTheDisk(t *testing.T) {
	t.Setenv("TMPDIR", "/no/such/folder")
	const records = packedFrom + 1000
	for _, groups := range []int{2, 8} {
		budget := BudgetOf(1 << 30)
		budget.Sorted = 1 << 20
		in := NewInput(budget, 2)
		defer in.Close()
		for index := range records {
			if err := in.Add(t.Context(), Document{Text: strconv.Itoa(index), Group: strconv.Itoa(index % groups), Extra: noExtra}); err != nil {
				t.Fatal(err)
			}
		}
		if _, err := in.Finish(t.Context()); err != nil || in.spilled != (groups > 2) {
			t.Fatalf("%d groups: packed is %t (error %v)", groups, in.spilled, err)
		}
		var sizes []int
		for job := range in.Jobs(t.Context()) {
			for _, group := range job.Groups {
				sizes = append(sizes, len(group))
			}
		}
		if want := slices.Repeat([]int{records / groups}, groups); !slices.Equal(sizes, want) {
			t.Errorf("groups of %v records, want %v", sizes, want)
		}
	}
}
