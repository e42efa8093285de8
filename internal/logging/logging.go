// Package logging makes the server's loggers.
package logging

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"log/slog"
	"os"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"github.com/logrusorgru/aurora/v4"
	"golang.org/x/term"
)

// New logs JSON if format is "json", and otherwise text, coloured on a terminal unless NO_COLOR is set.
func New(w io.Writer, format string) *slog.Logger {
	if format == "json" {
		return slog.New(slog.NewJSONHandler(w, &slog.HandlerOptions{ReplaceAttr: byName}))
	}
	return slog.New(newTextHandler(w, IsTerminal(w) && os.Getenv("NO_COLOR") == ""))
}

// byName makes JSON say what text does: a command's name, and not its number.
func byName(_ []string, a slog.Attr) slog.Attr {
	if named, ok := a.Value.Any().(fmt.Stringer); ok && a.Value.Kind() == slog.KindAny {
		a.Value = slog.StringValue(named.String())
	}
	return a
}

// IsTerminal reports whether w is a terminal, and so is not kept or passed on.
func IsTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// textHandler writes the time, level and message itself, and leaves the attributes and their quoting to slog.
type textHandler struct {
	slog.Handler // writes to out.attrs
	out          *output
}

type output struct {
	w      io.Writer
	colour *aurora.Aurora

	mu    sync.Mutex
	attrs bytes.Buffer
}

func newTextHandler(w io.Writer, coloured bool) textHandler {
	out := &output{w: w, colour: aurora.New(aurora.WithColors(coloured))}
	return textHandler{slog.NewTextHandler(&out.attrs, nil), out}
}

// emptyHead is how slog starts the line of a record that has only attributes.
const emptyHead = `level=INFO msg=""`

func (h textHandler) Handle(ctx context.Context, record slog.Record) error {
	var attrsOnly slog.Record
	record.Attrs(func(attr slog.Attr) bool {
		attrsOnly.AddAttrs(attr)
		return true
	})
	out := h.out
	out.mu.Lock()
	defer out.mu.Unlock()
	out.attrs.Reset()
	if err := h.Handler.Handle(ctx, attrsOnly); err != nil {
		return err
	}
	_, err := fmt.Fprintf(out.w, "%s %s %s%s",
		out.colour.Faint(record.Time.Format("2006-01-02 15:04:05.000")),
		out.colour.Colorize(fmt.Sprintf("%-5s", record.Level), levelColour(record.Level)),
		out.colour.Bold(Printable(record.Message)),
		bytes.TrimPrefix(out.attrs.Bytes(), []byte(emptyHead)))
	return err
}

func (h textHandler) WithAttrs(attrs []slog.Attr) slog.Handler {
	return textHandler{h.Handler.WithAttrs(attrs), h.out}
}

func (h textHandler) WithGroup(name string) slog.Handler {
	return textHandler{h.Handler.WithGroup(name), h.out}
}

func levelColour(level slog.Level) aurora.Color {
	switch {
	case level >= slog.LevelError:
		return aurora.RedFg
	case level >= slog.LevelWarn:
		return aurora.YellowFg
	default:
		return aurora.GreenFg
	}
}

// Printable returns s, quoted if it holds anything that could end a line or drive a terminal.
func Printable(s string) string {
	if strings.ContainsFunc(s, func(r rune) bool { return !unicode.IsPrint(r) || r == unicode.ReplacementChar }) {
		return strconv.Quote(s)
	}
	return s
}
