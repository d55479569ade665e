package main

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/chorus/chorus"
)

// completionCommand prints a script that calls back with the line being typed,
// so that completions come from the same definitions as --help.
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

const bashCompletion = `_chorus() {
  local IFS=$'\n'
  COMPREPLY=($(chorus completion bash --line="${COMP_LINE:0:$COMP_POINT}"))
}
complete -o default -F _chorus chorus`

func (c *completionCommand) Run(ctx context.Context, std streams) error {
	var lines []string
	switch {
	case c.Line != nil:
		lines = completions(newParser(ctx, std, "").Model.Node, *c.Line)
	case c.Shell == "bash":
		lines = []string{bashCompletion}
	case c.Shell == "zsh":
		lines = []string{"(( $+functions[compdef] )) || { autoload -U compinit && compinit }", "autoload -U bashcompinit && bashcompinit", bashCompletion}
	default:
		lines = []string{`complete -c chorus -a '(chorus completion fish --line=(commandline -cp))'`}
	}
	for _, line := range lines {
		if _, err := fmt.Fprintln(std.out, line); err != nil {
			return err
		}
	}
	return nil
}

// completions returns what the last word of line may become. Where it returns
// nothing, the shell offers files.
func completions(node *kong.Node, line string) (choices []string) {
	words := strings.Split(line, " ")
	typed, earlier := words[len(words)-1], strings.Fields(strings.Join(words[:len(words)-1], " "))
	for _, word := range earlier {
		if index := slices.IndexFunc(node.Children, func(child *kong.Node) bool { return child.Name == word }); index >= 0 {
			node = node.Children[index]
		}
	}
	for _, child := range node.Children {
		if !child.Hidden {
			choices = append(choices, child.Name)
		}
	}
	for _, flag := range slices.Concat(node.AllFlags(true)...) {
		if strings.HasPrefix(typed, "-") {
			choices = append(choices, "--"+flag.Name)
		} else if len(earlier) > 0 && earlier[len(earlier)-1] == "--"+flag.Name {
			choices = valuesOf(flag)
		}
	}
	return slices.DeleteFunc(choices, func(choice string) bool { return !strings.HasPrefix(choice, typed) })
}

func valuesOf(flag *kong.Flag) []string {
	if flag.Enum != "" {
		return flag.EnumSlice()
	}
	switch flag.Name {
	case "method":
		return chorus.Methods()
	case "similarity":
		return chorus.Similarities()
	case "polarity":
		return []string{string(chorus.Positive), string(chorus.Negative), string(chorus.Neutral)}
	case "format":
		return []string{"text", "json", "jsonl", "csv", "markdown", "html"}
	}
	return nil
}
