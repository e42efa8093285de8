// Package lineclient plays one user from lines of text, for a person or a pipe.
package lineclient

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/mapweave/mapweave/client"
	"github.com/mapweave/mapweave/protocol"
)

// Options configure Run.
type Options struct {
	Client      client.Options // with a User, the client joins before the first line
	In          io.Reader
	Out, Notes  io.Writer     // messages and listings; everything else
	Timeout     time.Duration // for each wait on the server
	Interactive bool          // a person types, so mistakes do not fail the run
	Follow      bool          // keep listening after the last line
}

type shell struct {
	Options
	client     *client.Client // nil while on no map
	justJoined bool
	printing   sync.Mutex
	failures   atomic.Int64
}

var errQuit = errors.New("quit")

// Run handles lines until they or ctx end, waits for the answers, and leaves the map.
// Unless it is Interactive, it fails if any line was wrong or refused.
func Run(ctx context.Context, options Options) error {
	s := &shell{Options: options}
	if s.Client.User != "" {
		if err := s.join(ctx, s.Client); err != nil {
			return err
		}
	} else if s.Interactive {
		s.print(s.Notes, `Start with "join USER MAP". "help" lists the commands.`)
	}
	if err := errors.Join(s.readLines(ctx), s.leave(ctx)); err != nil {
		return err
	}
	if n := s.failures.Load(); n > 0 && !s.Interactive {
		return fmt.Errorf("lines that were wrong or refused: %d", n)
	}
	return nil
}

func (s *shell) readLines(ctx context.Context) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	lines := scan(ctx, s.In)
	for number := 1; ; number++ {
		var ended <-chan struct{}
		if s.client != nil {
			ended = s.client.Done()
		}
		var next line
		select {
		case <-ctx.Done():
			return nil
		case <-ended:
			return nil // leave says why
		case next = <-lines:
		}
		err := next.err
		if err == nil {
			err = s.handle(ctx, next.text)
		}
		switch {
		case err == nil || errors.Is(err, io.EOF) && s.Follow && s.client != nil:
		case errors.Is(err, io.EOF) || errors.Is(err, errQuit) || ctx.Err() != nil:
			return nil
		case next.err != nil || !s.Interactive && errors.As(err, new(serverError)):
			return fmt.Errorf("line %d: %w", number, err)
		default:
			s.failures.Add(1)
			s.print(s.Notes, "line %d: %v", number, err)
		}
	}
}

type line struct {
	text string
	err  error // io.EOF after the last line
}

// scan reads in a goroutine, as a terminal's Read cannot be interrupted.
func scan(ctx context.Context, in io.Reader) <-chan line {
	lines := make(chan line)
	go func() {
		scanner := bufio.NewScanner(transform.NewReader(in, unicode.BOMOverride(transform.Nop)))
		scanner.Buffer(nil, protocol.MaxBatchBytes) // a large selection, or a property at its limit
		for next := (line{}); next.err == nil; {
			if scanner.Scan() {
				next.text = strings.TrimSpace(scanner.Text())
			} else {
				next.err = cmp.Or(scanner.Err(), io.EOF)
			}
			select {
			case lines <- next:
			case <-ctx.Done():
				return
			}
		}
	}()
	return lines
}

// serverError is trouble that would also spoil the lines after it.
type serverError struct{ error }

func (s *shell) join(ctx context.Context, who client.Options) error {
	if err := s.leave(ctx); err != nil {
		return serverError{err}
	}
	who.KeepRepeats, who.OnEvent = true, func(event client.Event) { s.show(who, event) }
	ctx, cancel := context.WithTimeout(ctx, s.Timeout)
	defer cancel()
	joined, err := client.Dial(ctx, who)
	if err != nil {
		return serverError{err}
	}
	s.client, s.Client.User, s.justJoined = joined, who.User, true
	return nil
}

// settle waits for the answers so far. Refusals have been shown already.
func (s *shell) settle(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, s.Timeout)
	defer cancel()
	if errors.Is(s.client.Wait(ctx), context.DeadlineExceeded) {
		return serverError{fmt.Errorf("the server has not answered within %v", s.Timeout)}
	}
	return s.client.Err()
}

func (s *shell) leave(ctx context.Context) error {
	if s.client == nil {
		return nil
	}
	err := errors.Join(s.settle(ctx), s.client.Close())
	s.client = nil
	return err
}
