package server

import (
	"context"
	"crypto/sha256"
	"crypto/subtle"
	"errors"
	"io"
	"net/http"
	"net/netip"
	"net/url"
	"os"
	"strings"
)

// policy lets the page use this server and nothing else, and no other page frame it.
const policy = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

// guard refuses what another site's page could send.
func (s *Server) guard(x *exchange) error {
	header := x.Header()
	header.Set("Content-Security-Policy", policy)
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Cross-Origin-Resource-Policy", "same-origin")
	header.Set("Cache-Control", "no-store")
	// A site can point a name of its own at 127.0.0.1, and so be of the same
	// origin. It cannot know a token, so with one any name will do.
	if s.config.Token == "" && !isLoopback(x.request.Host) {
		return refuse(http.StatusForbidden, "Without a token this server answers only to localhost and loopback addresses.")
	}
	if s.origins.Check(x.request) != nil {
		return refuse(http.StatusForbidden, "Pages of other sites may not call this server.")
	}
	return nil
}

func isLoopback(hostPort string) bool {
	host := (&url.URL{Host: hostPort}).Hostname()
	address, err := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || err == nil && address.IsLoopback()
}

// authorized asks for the token, if there is one.
func (s *Server) authorized(next handler) handler {
	if s.config.Token == "" {
		return next
	}
	want := sha256.Sum256([]byte(s.config.Token))
	return func(x *exchange) error {
		scheme, token, _ := strings.Cut(x.request.Header.Get("Authorization"), " ")
		if got := sha256.Sum256([]byte(token)); subtle.ConstantTimeCompare(got[:], want[:]) != 1 || !strings.EqualFold(scheme, "Bearer") {
			x.Header().Set("WWW-Authenticate", "Bearer")
			return refuse(http.StatusUnauthorized, "The token is missing or wrong; send it as Authorization: Bearer TOKEN.")
		}
		return next(x)
	}
}

// limited bounds a request's size and time, and makes it wait its turn.
func (s *Server) limited(next handler) handler {
	return func(x *exchange) error {
		r := x.request
		if r.ContentLength > s.config.BodyBytes {
			return s.explainLimit(&http.MaxBytesError{})
		}
		ctx, cancel := context.WithTimeout(r.Context(), s.config.Timeout)
		defer cancel()
		x.request = r.WithContext(ctx)
		gzipped, err := isGzipped(x)
		if err != nil {
			return err
		}
		// An upload is never small, since it may be compressed.
		lane := s.large
		if x.small = 0 <= r.ContentLength && r.ContentLength <= smallBytes && mediaType(r) == jsonType && !gzipped; x.small {
			lane = s.small
		}
		body, held, err := lane.receive(http.MaxBytesReader(x.ResponseWriter, r.Body, s.config.BodyBytes), r.ContentLength)
		defer lane.room.Add(held)
		if err == nil && gzipped {
			body, err = s.unpack(body)
		}
		if errors.Is(err, errNoRoom) || err == nil && !lane.enter(ctx) {
			x.Header().Set("Retry-After", "2")
			return refuse(http.StatusTooManyRequests, "The server is busy with other requests; try again in a moment.")
		} else if err != nil {
			return s.explainLimit(err)
		}
		defer lane.leave()
		x.request.Body = io.NopCloser(body)
		return s.explainLimit(next(x))
	}
}

// explainLimit words the errors that the limits on size and time cause.
func (s *Server) explainLimit(err error) error {
	_, tooLarge := errors.AsType[*http.MaxBytesError](err)
	switch {
	case tooLarge:
		return refuse(http.StatusRequestEntityTooLarge,
			"The request is over the limit of %d bytes. Compress or split it, or start the server with a larger --max-body.", s.config.BodyBytes)
	case errors.Is(err, os.ErrDeadlineExceeded):
		return refuse(http.StatusRequestTimeout, "The request did not arrive within the limit of %s.", s.config.Timeout)
	case errors.Is(err, context.DeadlineExceeded):
		return refuse(http.StatusRequestEntityTooLarge,
			"The request needs more than the limit of %s. Send less, or start the server with a longer --timeout.", s.config.Timeout)
	}
	return err
}
