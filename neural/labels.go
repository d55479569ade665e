package neural

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// sidesOf returns +1, -1 or 0 for each of a classifier's labels.
func sidesOf(labels []string) ([]float32, error) {
	if slices.Equal(labels, []string{"LABEL_0", "LABEL_1"}) || slices.Equal(labels, []string{"0", "1"}) {
		return []float32{-1, 1}, nil
	}
	// Each group is one side. Stars are read as ratings are: three of five take none.
	pattern := `^(?:(?:very|extremely|strongly|mostly|somewhat|slightly|weakly) ?)?(?:(neg(?:ative)?)|(neu(?:tral)?|mixed)|(pos(?:itive)?))$`
	if len(labels) == 5 {
		pattern += `|^(?:stars? ?)?(?:([12])|(3)|([45]))(?: ?stars?)?$`
	}
	known, sides := regexp.MustCompile(pattern), make([]float32, len(labels))
	for class, label := range labels {
		groups := known.FindStringSubmatch(strings.NewReplacer("_", " ", "-", " ").Replace(strings.ToLower(strings.TrimSpace(label))))
		if groups == nil {
			sides = nil
			break
		}
		sides[class] = float32(slices.IndexFunc(groups[1:], func(group string) bool { return group != "" })%3 - 1)
	}
	if !slices.Contains(sides, 1) || !slices.Contains(sides, -1) {
		return nil, fmt.Errorf("its labels %.20q are not those of sentiment; id2label in %s must name each class negative, neutral or positive, or 1 to 5 stars",
			labels[:min(len(labels), 8)], configFile)
	}
	return sides, nil
}
