package logging

import (
	"context"
	"log/slog"
	"sync"
	"time"
)

const (
	window         = time.Second
	linesPerWindow = 20
)

// Limited passes on at most 20 lines a second with the same message, and then
// says how many it held back. Messages must be constants: each is remembered.
func Limited(logger *slog.Logger) *slog.Logger {
	return slog.New(limitedHandler{logger.Handler(), &limiter{summaries: logger, tallies: map[string]*tally{}}})
}

type limitedHandler struct {
	slog.Handler
	limiter *limiter
}

func (h limitedHandler) Handle(ctx context.Context, record slog.Record) error {
	if !h.limiter.admit(record) {
		return nil
	}
	return h.Handler.Handle(ctx, record)
}

func (h limitedHandler) WithAttrs(attrs []slog.Attr) slog.Handler {
	return limitedHandler{h.Handler.WithAttrs(attrs), h.limiter}
}

func (h limitedHandler) WithGroup(name string) slog.Handler {
	return limitedHandler{h.Handler.WithGroup(name), h.limiter}
}

type limiter struct {
	summaries *slog.Logger

	mu      sync.Mutex
	tallies map[string]*tally
}

// tally counts one message's lines in the current window.
type tally struct {
	ends         time.Time
	passed, held int
}

func (l *limiter) admit(record slog.Record) bool {
	message, level := record.Message, record.Level
	l.mu.Lock()
	defer l.mu.Unlock()
	t := l.tallies[message]
	if t == nil || !record.Time.Before(t.ends) {
		t = &tally{ends: record.Time.Add(window)}
		l.tallies[message] = t
	}
	if t.passed < linesPerWindow {
		t.passed++
		return true
	}
	if t.held++; t.held == 1 {
		time.AfterFunc(time.Until(t.ends), func() { l.summarise(level, message, t) })
	}
	return false
}

func (l *limiter) summarise(level slog.Level, message string, t *tally) {
	l.mu.Lock()
	held := t.held
	t.held = 0
	l.mu.Unlock()
	l.summaries.Log(context.Background(), level, "lines held back", "like", message, "count", held)
}
