package admin

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/mapweave/mapweave/internal/config"
)

// ErrNoAnswer means that the server could not be reached.
var ErrNoAnswer = errors.New("no answer")

// Client calls the admin API of a running server.
type Client struct {
	base  string
	token string
	http  *http.Client
}

// Request is one call. Path is below /api.
type Request struct {
	Method string
	Path   string
	Query  url.Values
	Body   io.Reader
	Size   int64 // of Body, if known, so that the server can refuse it unread
}

// NewClient reaches the server at base or, if that is empty, the one that cfg starts on this machine.
func NewClient(cfg config.Config, base string) (*Client, error) {
	local := base == ""
	base = strings.TrimSuffix(cmp.Or(base, cfg.LocalURL()), "/")
	u, err := url.Parse(base)
	if err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
		return nil, fmt.Errorf("%q is not a URL such as http://127.0.0.1:8060", base)
	}
	token, err := Credential(cfg, false)
	if err != nil {
		return nil, err
	}
	transport := &http.Transport{
		DialContext:         (&net.Dialer{Timeout: 5 * time.Second}).DialContext,
		TLSHandshakeTimeout: 5 * time.Second,
		DisableKeepAlives:   true,
	}
	host := "" // the certificate's own, since it seldom names the address that a local command dials
	if !local {
		host, transport.Proxy = u.Hostname(), http.ProxyFromEnvironment
	}
	if cfg.TLSCert != "" {
		if transport.TLSClientConfig, err = trusting(cfg.TLSCert, host); err != nil {
			return nil, err
		}
	}
	return &Client{base: base, token: token, http: &http.Client{Transport: transport}}, nil
}

// Open returns the body of a successful answer. A refusal is a *Problem.
func (c *Client) Open(ctx context.Context, r Request) (io.ReadCloser, error) {
	request, err := http.NewRequestWithContext(ctx, r.Method, c.base+"/api/"+r.Path+"?"+r.Query.Encode(), r.Body)
	if err != nil {
		return nil, err
	}
	request.ContentLength = r.Size
	request.Header.Set("Authorization", "Bearer "+c.token)
	response, err := c.http.Do(request)
	if err != nil {
		return nil, fmt.Errorf("%w from %s (is the server running?): %w", ErrNoAnswer, c.base, errors.Unwrap(err))
	}
	if response.StatusCode == http.StatusOK {
		return response.Body, nil
	}
	defer response.Body.Close()
	var problem Problem
	if json.NewDecoder(io.LimitReader(response.Body, 64<<10)).Decode(&problem) != nil || problem.Message == "" {
		return nil, Unexpected(c.base, response)
	}
	return nil, &problem
}

// Call decodes a successful answer into result.
func (c *Client) Call(ctx context.Context, r Request, result any) error {
	body, err := c.Open(ctx, r)
	if err != nil {
		return err
	}
	defer body.Close()
	if err := json.NewDecoder(body).Decode(result); err != nil {
		return fmt.Errorf("cannot read the answer from %s: %w", c.base, err)
	}
	return nil
}
