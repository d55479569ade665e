package server

import (
	_ "embed"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"maps"
	"reflect"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/chorus/chorus"
)

// operations is the OpenAPI description less its schemas, which come from the
// types that requests are read into and answers written from.
//
//go:embed openapi.json
var operations []byte

func (s *Server) openAPI(x *exchange) error {
	var description struct {
		Info       map[string]any            `json:"info"`
		Components map[string]any            `json:"components"`
		Rest       map[string]jsontext.Value `json:",embed"`
	}
	if err := json.Unmarshal(operations, &description); err != nil {
		return err
	}
	all, err := schemas()
	if err != nil {
		return err
	}
	description.Info["version"], description.Components["schemas"] = s.config.Version, all
	return x.writeJSON(description)
}

func schemas() (map[string]*jsonschema.Schema, error) {
	named := map[string]any{
		"SummarizeRequest": summarizeRequest{}, "Document": document{}, "Options": chorus.Options{}, "UploadOptions": uploadOptions{},
		"ScoreRequest": scoreRequest{}, "Report": chorus.Report{}, "Summary": chorus.Summary{}, "Sentence": chorus.Sentence{},
		"Point": chorus.Point{}, "Theme": chorus.Theme{}, "Trend": chorus.Trend{}, "ChangeReport": chorus.ChangeReport{}, "Problem": problem{},
	}
	known := map[reflect.Type]*jsonschema.Schema{
		reflect.TypeFor[label]():           {Types: []string{"string", "number"}},
		reflect.TypeFor[date]():            {Type: "string", Description: "A day, or a time as in RFC 3339.", Examples: []any{"2024-03-01"}},
		reflect.TypeFor[chorus.Scale]():    {Type: "string", Examples: []any{"1-5"}},
		reflect.TypeFor[chorus.Polarity](): {Type: "string", Enum: []any{chorus.Positive, chorus.Neutral, chorus.Negative}},
		reflect.TypeFor[jsontext.Value]():  {Type: "object", Required: []string{"summary", "references"}},
	}
	for name, value := range named {
		known[reflect.TypeOf(value)] = &jsonschema.Schema{Type: "object", Ref: "#/components/schemas/" + name}
	}
	all := map[string]*jsonschema.Schema{}
	for name, value := range named {
		t, others := reflect.TypeOf(value), maps.Clone(known)
		delete(others, t)
		if name == "UploadOptions" {
			delete(others, reflect.TypeFor[chorus.Options]()) // It is embedded there.
		}
		schema, err := jsonschema.ForType(t, &jsonschema.ForOptions{TypeSchemas: others})
		if err != nil {
			return nil, err
		}
		describeOptions(schema, t)
		all[name] = schema
	}
	return all, nil
}

// describeOptions gives each option the help that its flag has.
func describeOptions(schema *jsonschema.Schema, t reflect.Type) {
	lists := strings.NewReplacer("${methods}", strings.Join(chorus.Methods(), ", "), "${similarities}", strings.Join(chorus.Similarities(), ", "), "${since=", "", ".}", ".")
	for _, field := range reflect.VisibleFields(t) {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		if help, property := field.Tag.Get("help"), schema.Properties[name]; help != "" && property != nil {
			property.Description = lists.Replace(help)
		}
	}
}
