package column

// A Selection says which rows a run's filters kept: so many Rows Of all.
type Selection struct {
	Where []string `json:"where,omitempty"`
	Since string   `json:"since,omitempty"`
	Until string   `json:"until,omitempty"`
	Rows  int      `json:"rows"`
	Of    int      `json:"of"`
}
