package spark

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

func (j *Job) isLocal() bool { return j.Master == "local" || strings.HasPrefix(j.Master, "local[") }

// master lets a local task fail four times, as on a cluster. Left alone, it gets one try.
func (j *Job) master() string {
	if !j.isLocal() || strings.Contains(j.Master, ",") {
		return j.Master
	}
	return "local[" + cmp.Or(strings.Trim(strings.TrimPrefix(j.Master, "local"), "[]"), "1") + ",4]"
}

// submitFlags joins our flags for spark-submit and the user's.
func (j *Job) submitFlags(b bundle) []string {
	flags, theirs := []string{"--master", j.master(), "--name", "chorus"}, j.Submit
	// spark-submit keeps only the last --files, and takes that over the setting.
	ship := func(flag, setting string, ours []string) {
		var given []string
		given, theirs = cutFlag(theirs, flag)
		if list := j.setting(setting); len(given) == 0 && list != "" {
			given = []string{list}
		}
		ours = slices.Concat(ours, given)
		if len(ours) > 0 {
			flags = append(flags, flag, strings.Join(ours, ","))
		}
	}
	ship("--files", "spark.files", b.files)
	ship("--archives", "spark.archives", b.models)

	settings := map[string]string{}
	if j.isLocal() {
		settings = map[string]string{"spark.driver.host": "127.0.0.1", "spark.driver.bindAddress": "127.0.0.1", "spark.ui.enabled": "false"}
	}
	maps.Copy(settings, j.Conf)
	for _, key := range slices.Sorted(maps.Keys(settings)) {
		flags = append(flags, "--conf", key+"="+settings[key])
	}
	return append(flags, theirs...)
}

// setting returns the value that the user gave a Spark setting, before or after the --.
func (j *Job) setting(key string) string {
	value := j.Conf[key]
	pairs, _ := cutFlag(j.Submit, "--conf", "-c")
	for _, pair := range pairs {
		if given, found := strings.CutPrefix(pair, key+"="); found {
			value = given
		}
	}
	return value
}

// cutFlag returns the values of a flag, written "--flag value" or "--flag=value", and the other words.
func cutFlag(words []string, names ...string) (values, rest []string) {
	for i := 0; i < len(words); i++ {
		name, value, joined := strings.Cut(words[i], "=")
		switch isOurs := slices.Contains(names, name); {
		case isOurs && joined:
			values = append(values, value)
		case isOurs && i+1 < len(words):
			i++
			values = append(values, words[i])
		default:
			rest = append(rest, words[i])
		}
	}
	return values, rest
}
