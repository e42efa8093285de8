package client

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"os"
	"slices"
	"strconv"
	"time"

	"github.com/mapweave/mapweave/internal/link"
	"github.com/mapweave/mapweave/internal/seal"
	"github.com/mapweave/mapweave/protocol"
)

// maxTicketAnswer is far above a ticket's size.
const maxTicketAnswer = 16 << 10

// tickets trades a token that cannot seal UDP for one that can. It keeps the last, with which
// a session can outlast its token.
type tickets struct {
	options       *Options
	token, ticket string
	route         string // the last that was found
}

// get returns the token itself if that will do. The server's refusal is a *CloseError.
func (t *tickets) get(ctx context.Context, conn net.Conn, address, token string) (string, error) {
	if _, _, seals := seal.SplitToken(token); seals || token == "" || t.options.Protocol == Text {
		return token, nil
	}
	if token == t.token {
		return t.ticket, nil
	}
	// A node that the client was only sent to is not shown the token.
	if t.options.TicketURL == "" && slices.Contains(t.options.Addresses, address) {
		challenge, err := askWhere(ctx, conn)
		if err != nil {
			return "", err
		}
		host, _, _ := net.SplitHostPort(address) // Dial has checked it
		t.route = ticketURL(host, challenge)
	}
	ticket, err := t.trade(ctx, cmp.Or(t.options.TicketURL, t.route), token)
	if err == nil {
		t.token, t.ticket = token, ticket
	}
	return ticket, err
}

func (t *tickets) forget() { t.token = "" }

// askWhere draws a Challenge from the server.
func askWhere(ctx context.Context, conn net.Conn) (*protocol.Challenge, error) {
	nonce, buffer := randomID(), make([]byte, protocol.MaxDatagram)
	// The padding pays for the answer.
	question := append(link.HandshakePrefix(&protocol.Open{Nonce: nonce}), make([]byte, 32)...)
	for range lastPatience / joinEvery {
		_, err := conn.Write(question)
		for err = cmp.Or(err, ctx.Err(), conn.SetReadDeadline(time.Now().Add(joinEvery))); err == nil; {
			var n int
			n, err = conn.Read(buffer)
			d, _ := link.Parse(buffer[:n])
			if challenge, ok := d.Packet.(*protocol.Challenge); ok && challenge.Echo == nonce {
				return challenge, nil
			}
		}
		if !errors.Is(err, os.ErrDeadlineExceeded) {
			return nil, err
		}
	}
	return nil, errSilent
}

// ticketURL takes only a port from the Challenge, which anyone could have sent. The token
// leaves this machine only for a holder of the host's certificate.
func ticketURL(host string, c *protocol.Challenge) string {
	scheme, port := "https", strconv.Itoa(int(c.HTTPPort))
	ip, _ := netip.ParseAddr(host)
	switch {
	case c.HTTPS:
	case host == "localhost" || ip.IsLoopback():
		scheme = "http"
	default:
		port = "443"
	}
	return (&url.URL{Scheme: scheme, Host: net.JoinHostPort(host, port), Path: "/ticket"}).String()
}

func (t *tickets) trade(ctx context.Context, route, token string) (string, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, route+"?map="+url.QueryEscape(t.options.Map), nil)
	if err != nil {
		return "", fmt.Errorf("getting a ticket: %w", err)
	}
	request.Header.Set("Authorization", "Bearer "+token)
	web := *cmp.Or(t.options.HTTPClient, http.DefaultClient)
	// A redirect could lead the token off HTTPS.
	web.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	response, err := web.Do(request)
	if err != nil {
		return "", fmt.Errorf("getting a ticket: %w", err)
	}
	defer response.Body.Close()
	var answer struct{ Ticket, Code, Message string }
	err = json.NewDecoder(io.LimitReader(response.Body, maxTicketAnswer)).Decode(&answer)
	switch {
	case err == nil && answer.Ticket != "":
		return answer.Ticket, nil
	case err == nil && answer.Code != "" && response.StatusCode < http.StatusTooManyRequests:
		return "", &CloseError{answer.Code, answer.Message}
	}
	return "", fmt.Errorf("getting a ticket: %s answered %s", route, response.Status)
}
