package web

import (
	"context"
	"errors"
	"net/http"
	"strconv"
	"strings"

	"github.com/go-chi/chi/v5"

	"github.com/sesame/sesame/internal/refusal"
)

var statusOf = map[refusal.Code]int{
	refusal.BadRequest:         http.StatusBadRequest,
	refusal.Unauthorized:       http.StatusUnauthorized,
	refusal.TokenExpired:       http.StatusUnauthorized,
	refusal.WrongPassword:      http.StatusUnauthorized,
	refusal.AccountRequired:    http.StatusForbidden,
	refusal.Forbidden:          http.StatusForbidden,
	refusal.RegistrationClosed: http.StatusForbidden,
	refusal.Sealed:             http.StatusForbidden,
	refusal.NotFound:           http.StatusNotFound,
	refusal.UnknownGame:        http.StatusNotFound,
	refusal.Conflict:           http.StatusConflict,
	refusal.NameTaken:          http.StatusConflict,
	refusal.Unfinished:         http.StatusConflict,
	refusal.TooLarge:           http.StatusRequestEntityTooLarge,
	refusal.Limit:              http.StatusTooManyRequests,
	refusal.RateLimited:        http.StatusTooManyRequests,
	refusal.Busy:               http.StatusServiceUnavailable,
	refusal.NotReady:           http.StatusServiceUnavailable,
	refusal.Unavailable:        http.StatusServiceUnavailable,
}

// problem answers with an error, as RFC 9457 has it.
func (s *server) problem(w http.ResponseWriter, r *http.Request, err error) {
	cause := refusal.From(err)
	if cause.Code == refusal.Internal && (errors.Is(err, context.DeadlineExceeded) || errors.Is(err, context.Canceled)) {
		cause = refusal.New(refusal.Busy, "the server took too long: try again in a moment")
	}
	status, known := statusOf[cause.Code]
	switch {
	case !known:
		status = http.StatusInternalServerError
		s.logFailure(r, err)
	case cause.Code == refusal.Sealed && r.Header.Get("Authorization") == "":
		status = http.StatusUnauthorized
	}
	if status == http.StatusUnauthorized {
		w.Header().Set("WWW-Authenticate", "Bearer")
	}
	if cause.Wait > 0 {
		w.Header().Set("Retry-After", strconv.Itoa(int(cause.Wait.Seconds())))
	}
	writeProblem(w, status, cause)
}

// logFailure names the route and not the path, which may hold the id that is a room's invitation.
func (s *server) logFailure(r *http.Request, err error) {
	s.Log.Error("cannot answer a request", "method", r.Method, "route", chi.RouteContext(r.Context()).RoutePattern(), "error", err)
}

func writeProblem(w http.ResponseWriter, status int, cause *refusal.Error) {
	writeJSON(w, "application/problem+json", status, struct {
		Title  string       `json:"title"`
		Status int          `json:"status"`
		Code   refusal.Code `json:"code"`
		Detail string       `json:"detail"`
	}{http.StatusText(status), status, cause.Code, cause.Message})
}

func wrongMethod(routes chi.Routes) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var allowed []string
		for _, method := range []string{http.MethodGet, http.MethodPost, http.MethodDelete} {
			if routes.Match(chi.NewRouteContext(), method, r.URL.Path) {
				allowed = append(allowed, method)
			}
		}
		w.Header().Set("Allow", strings.Join(allowed, ", "))
		writeProblem(w, http.StatusMethodNotAllowed, refusal.New(refusal.BadRequest, "this route takes %s", strings.Join(allowed, " or ")))
	}
}
