package lineclient

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/mapweave/mapweave/client"
	"github.com/mapweave/mapweave/protocol"
)

var errNoMap = errors.New(`first "join USER MAP", or give --user`)

func (s *shell) handle(ctx context.Context, line string) error {
	if line == "" || line[0] == '#' {
		return nil
	}
	words := strings.Fields(line)
	if strings.Contains(words[0], "$") {
		return s.sendText(ctx, line)
	}
	switch word, typed := strings.ToLower(words[0]), words[1:]; word {
	case "quit", "exit":
		return errQuit
	case "help":
		for help := range strings.SplitSeq(Help(), "\n") {
			s.print(s.Notes, "%s", help)
		}
		return nil
	case "sleep":
		return sleep(ctx, strings.Join(typed, ""))
	case "join":
		if len(typed) < 2 {
			return errors.New("usage: join USER MAP [NICKNAME]")
		}
		who := s.Client
		if who.User, who.Map, who.Nickname = typed[0], typed[1], typed[0]; len(typed) > 2 {
			who.Nickname = strings.Join(typed[2:], " ")
		}
		return s.join(ctx, who)
	case "scene", "players":
		return s.list(ctx, word)
	default:
		if w := findWord(word, typed); w != nil {
			return s.edit(ctx, w, line)
		}
		message, err := expand(word, typed, s.Client.User, time.Now().UnixMilli())
		if err != nil {
			return err
		}
		if s.client == nil {
			return errNoMap
		}
		return s.sendText(ctx, message)
	}
}

func (s *shell) sendText(ctx context.Context, message string) error {
	message, err := protocol.TrimText([]byte(message))
	if err != nil {
		return err
	}
	command, err := protocol.ParseText(message)
	if err != nil {
		return err
	}
	if join, ok := command.(*protocol.PlayerJoin); ok {
		who := s.Client
		if who.User, who.Map, who.Nickname = join.User, join.Map, join.Nickname; join.HasToken {
			who.Token = join.Token
		}
		return s.join(ctx, who)
	}
	justJoined := s.justJoined
	s.justJoined = false
	switch {
	case s.client == nil:
		return errNoMap
	case command.Head().User != s.Client.User:
		return fmt.Errorf("the message is from %q, but this client has joined as %q", command.Head().User, s.Client.User)
	case command.ID() == protocol.IDPlayerLeave:
		return s.leave(ctx)
	case command.ID() == protocol.IDMapReady && justJoined:
		return nil // joining has fetched the scene
	}
	return s.send(ctx, command)
}

func (s *shell) edit(ctx context.Context, w *editingWord, line string) error {
	commands, err := w.parse(line)
	switch {
	case err != nil:
		return err
	case s.client == nil:
		return errNoMap
	case s.Client.Protocol == client.Text:
		return fmt.Errorf("%s %s needs the binary protocol", w.word, w.usage)
	}
	s.justJoined = false
	for _, command := range commands {
		if err := s.send(ctx, command); err != nil {
			return err
		}
	}
	return nil
}

func (s *shell) send(ctx context.Context, command protocol.Command) error {
	if err := command.Validate(); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, s.Timeout)
	defer cancel()
	if err := s.client.Send(ctx, command); err != nil {
		return serverError{err}
	}
	return nil
}

func (s *shell) list(ctx context.Context, what string) error {
	if s.client == nil {
		return errNoMap
	}
	if err := s.settle(ctx); err != nil {
		return err
	}
	if what == "scene" {
		s.listObjects(s.client.Scene())
	} else {
		s.listPlayers(s.client.Scene())
	}
	return nil
}

func sleep(ctx context.Context, text string) error {
	duration, err := time.ParseDuration(text)
	if err != nil {
		return errors.New("usage: sleep DURATION, such as 500ms or 2s")
	}
	select {
	case <-time.After(duration):
	case <-ctx.Done():
	}
	return nil
}
