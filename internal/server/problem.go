package server

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/chorus/chorus"
	"github.com/chorus/chorus/input"
)

// A problem is a refusal, in the form of RFC 9457.
type problem struct {
	Title  string `json:"title"`
	Status int    `json:"status"`
	Detail string `json:"detail"`
	// Option names the option that would mend the request, and Candidates the
	// columns that it could name.
	Option     string   `json:"option,omitempty"`
	Candidates []string `json:"candidates,omitempty"`
}

func (p *problem) Error() string { return p.Detail }

func refuse(status int, detail string, args ...any) *problem {
	return &problem{Title: http.StatusText(status), Status: status, Detail: fmt.Sprintf(detail, args...)}
}

// statusClientLeft is nginx's code. Only the log and the metrics ever see it.
const statusClientLeft = 499

// problemOf explains an error. The library reads nothing but what a request
// brings, so what it cannot do is the request's fault.
func problemOf(err error) *problem {
	if p, ok := errors.AsType[*problem](err); ok {
		return p
	}
	if errors.Is(err, context.Canceled) {
		return refuse(statusClientLeft, "The client left.")
	}
	if _, ok := errors.AsType[*input.LimitError](err); ok {
		return refuse(http.StatusRequestEntityTooLarge, "%v", err)
	}
	p := refuse(http.StatusBadRequest, "%v", err)
	if option, ok := errors.AsType[*chorus.OptionError](err); ok {
		if p.Option = option.Option; errors.Is(err, chorus.ErrNoModel) {
			p.Detail = option.Error() + "; start the server with --model or --embedding-model"
		}
	}
	if column, ok := errors.AsType[*input.ColumnError](err); ok {
		p.Option, p.Candidates = strings.ReplaceAll(column.Option, "-", "_"), column.Candidates
	}
	return p
}

// fail answers with a problem, unless err is nil or the answer has begun.
func (x *exchange) fail(err error) {
	switch {
	case err == nil:
	case x.status != 0:
		x.status = statusClientLeft // Only a write can fail by now.
	default:
		p := problemOf(err)
		x.Header().Set("Content-Type", "application/problem+json")
		x.WriteHeader(p.Status)
		_ = x.writeLine(p) // There is no one left to tell.
	}
}
