package main

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/chorus/chorus"
	"github.com/chorus/chorus/input"
)

// completionCommand prints a script that calls back with the line being typed,
// so that completions come from the same definitions as --help.
// kongplete (v0.4.0) cannot serve: it fails TestCompletions on lists such as --method lead,lexrank.
type completionCommand struct {
	Shell string  `arg:"" enum:"bash,zsh,fish" help:"One of bash, zsh and fish."`
	Line  *string `hidden:""`
}

func (completionCommand) Help() string {
	return `Put one of these in your shell's start-up file:

  source <(chorus completion bash)
  source <(chorus completion zsh)
  chorus completion fish | source`
}

// Each script offers files where chorus offers nothing. Bash and zsh start a new word after "=".
const (
	bashCompletion = `_chorus() {
  local IFS=$'\n'
  COMPREPLY=($(chorus completion bash --line="${COMP_LINE:0:$COMP_POINT}"))
  COMPREPLY=("${COMPREPLY[@]#*=}")
}
complete -o default -F _chorus chorus`

	zshCompletion = `(( $+functions[compdef] )) || { autoload -U compinit && compinit }
_chorus() {
  local -a choices=(${(f)"$(chorus completion zsh --line="${words[1,CURRENT-1]} $PREFIX")"})
  compset -P '--*='
  compadd -- ${choices#*=} || _files
}
compdef _chorus chorus`

	fishCompletion = `function __chorus_choices
  set -g __chorus_choices (chorus completion fish --line=(commandline -cp | string join ' '))
  set -q __chorus_choices[1]
end
complete -c chorus -f -n __chorus_choices -a '$__chorus_choices'`
)

func (c *completionCommand) Run(ctx context.Context, std streams) error {
	text := map[string]string{"bash": bashCompletion, "zsh": zshCompletion, "fish": fishCompletion}[c.Shell]
	if c.Line != nil {
		if text = strings.Join(completions(newParser(ctx, std, "").Model.Node, *c.Line), "\n"); text == "" {
			return nil
		}
	}
	_, err := fmt.Fprintln(std.out, text)
	return err
}

// completions returns what the last word of line may become.
func completions(node *kong.Node, line string) (choices []string) {
	start := strings.LastIndexByte(line, ' ') + 1
	typed, previous := line[start:], ""
	for previous = range strings.FieldsSeq(line[:start]) {
		if index := slices.IndexFunc(node.Children, func(child *kong.Node) bool { return child.Name == previous }); index >= 0 {
			node = node.Children[index]
		}
	}
	for _, child := range node.Children {
		if !child.Hidden {
			choices = append(choices, child.Name)
		}
	}
	if previous == node.Name && len(node.Positional) > 0 {
		choices = valuesOf(node.Positional[0])
	}
	// A value may follow its flag and "=", or another value and a comma.
	lead := typed[:strings.LastIndexAny(typed, "=,")+1]
	for _, flag := range slices.Concat(node.AllFlags(true)...) {
		switch name := "--" + flag.Name; {
		case previous == name && !flag.IsBool(), strings.HasPrefix(typed, name+"="):
			return startingWith(typed, lead, valuesOf(flag.Value))
		case strings.HasPrefix(typed, "-"):
			choices = append(choices, name)
		}
	}
	return startingWith(typed, "", choices)
}

func startingWith(typed, lead string, choices []string) (matches []string) {
	for _, choice := range choices {
		if choice != "" && strings.HasPrefix(lead+choice, typed) {
			matches = append(matches, lead+choice)
		}
	}
	return matches
}

// valuesOf returns the values of a flag or an argument, if they are few.
func valuesOf(value *kong.Value) []string {
	if value.Enum != "" {
		return value.EnumSlice()
	}
	switch value.Name {
	case "method":
		return chorus.Methods()
	case "similarity":
		return chorus.Similarities()
	case "format":
		// Commands differ in the formats that they write, and their help names them.
		return slices.DeleteFunc(strings.Fields("text json jsonl csv markdown html"), func(name string) bool { return !strings.Contains(value.Help, name) })
	case "input-format":
		return input.Formats()
	case "date-order":
		return []string{"dmy", "mdy", "ymd"}
	case "polarity":
		return []string{string(chorus.Positive), string(chorus.Negative), string(chorus.Neutral)}
	case "terms":
		return []string{"stems", "lemmas", "words"}
	case "device":
		return []string{"cpu", "cuda"}
	}
	return nil
}
