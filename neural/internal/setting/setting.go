// Package setting refuses the settings in a model's files that chorus cannot honour.
package setting

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
)

// Check reports the first setting of a JSON object that differs from its value in
// supported, another JSON object. One that is absent, null or empty never differs.
func Check(content []byte, supported string) error {
	var found, wanted map[string]any
	if err := json.Unmarshal([]byte(supported), &wanted); err != nil {
		return err
	}
	if err := json.Unmarshal(content, &found); err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(wanted)) {
		shown, _ := json.Marshal(found[name]) // it was JSON
		if !slices.Contains([]string{"null", "[]", "{}", `""`}, string(shown)) && !reflect.DeepEqual(found[name], wanted[name]) {
			return fmt.Errorf("%s: %.60s is not supported", name, shown)
		}
	}
	return nil
}
