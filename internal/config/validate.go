package config

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"math"
	"net"
	"net/netip"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
)

const (
	minTokenSecret = 32
	minAdminToken  = 16
	minWebhookKey  = 24
	minRetention   = time.Hour
	maxUserID      = 128
)

type rule struct {
	key     string
	holds   bool
	problem string
}

func firstBroken(rules []rule) error {
	for _, rule := range rules {
		if !rule.holds {
			return fmt.Errorf("setting %s %s", rule.key, rule.problem)
		}
	}
	return nil
}

// Validate names the first setting with which a server cannot start. It never quotes a secret or a URL.
func (c Config) Validate() error { return cmp.Or(c.validateEach(), c.validateTogether()) }

func (c Config) validateEach() error {
	const port, positive = "must be a port from 0 to 65535", "must be above zero"
	_, badMetricsAddress := netip.ParseAddrPort(c.MetricsAddress)
	return firstBroken([]rule{
		{"Host", c.HostAddr().IsValid(), "must be an IP address without a port, such as 127.0.0.1, 0.0.0.0 or ::"},
		{"GameServerPort", isPort(c.GameServerPort), port},
		{"HTTPPort", isPort(c.HTTPPort), port},
		{"MetricsAddress", c.MetricsAddress == "" || badMetricsAddress == nil, "must be an IP address and a port, such as 127.0.0.1:9060"},
		{"LogFormat", c.LogFormat == "text" || c.LogFormat == "json", `must be "text" or "json"`},

		{"DataDir", c.DataDir != "", "must name a folder"},
		{"MongoURL", c.MongoURL == "" || isMongoURL(c.MongoURL), "must start with mongodb:// or mongodb+srv://"},
		{"MongoDatabase", !strings.ContainsAny(c.MongoDatabase, `/\. "$`),
			`must be a name without spaces or any of / \ . " $`},
		{"Retention", c.Retention == 0 || c.Retention >= minRetention, "must be 0, which keeps all history, or at least 1h"},
		{"EmptyMapLife", c.EmptyMapLife >= 0, "must not be negative"},
		{"MapServerURL", c.MapServerURL == "" || webURL(c.MapServerURL) != nil,
			"must be an http:// or https:// URL without a query, such as http://127.0.0.1:8070"},
		{"SaveOverlap", c.SaveOverlap >= 0, "must not be negative"},

		{"TokenSecret", c.TokenSecret == "" || isTokenSecret(c.TokenSecret), fmt.Sprintf("must be at least %d bytes long", minTokenSecret)},
		{"OldTokenSecrets", all(c.OldTokenSecrets, isTokenSecret), fmt.Sprintf("must each be at least %d bytes long", minTokenSecret)},
		{"TokenKeysURL", c.TokenKeysURL == "" || IsKeysURL(c.TokenKeysURL), "must be an https:// URL, or http:// on loopback"},
		{"MaxSession", c.MaxSession >= 0, "must not be negative"},
		{"AdminToken", c.AdminToken == "" || len(c.AdminToken) >= minAdminToken && isWord(c.AdminToken),
			fmt.Sprintf("must be at least %d ASCII characters, without spaces", minAdminToken)},
		{"Admins", all(c.Admins, isUserID),
			fmt.Sprintf("must hold user ids: 1 to %d bytes, without $, ; or control characters, not starting with @", maxUserID)},
		{"MapMakers", slices.Contains([]string{"anyone", "creators", "admins", "nobody"}, c.MapMakers), `must be "anyone", "creators", "admins" or "nobody"`},
		{"AllowedOrigins", all(c.AllowedOrigins, isOrigin), "must hold origins without a path or *, such as https://maps.example.com"},
		{"AllowedHosts", all(c.AllowedHosts, isHostName), "must hold host names without *, such as maps.example.com"},

		{"WebhookURL", c.WebhookURL == "" || isWebhookURL(c.WebhookURL), "must be an http:// or https:// URL"},
		{"WebhookSecret", c.WebhookSecret == "" || isWebhookSecret(c.WebhookSecret),
			fmt.Sprintf("must be whsec_ and at least %d bytes in base64, as from: echo whsec_$(openssl rand -base64 32)", minWebhookKey)},

		{"LockIdle", c.LockIdle > 0, positive},
		{"PlayerIdle", c.PlayerIdle > 0, positive},
		{"ReplayRate", c.ReplayRate > 0, positive},
		{"MaxPlayers", c.MaxPlayers > 0, positive},
		{"PlayerBandwidth", c.PlayerBandwidth >= 4000, "must be at least 4000"},
		{"PublicAddress", c.PublicAddress == "" || isHostPort(c.PublicAddress), "must be HOST:PORT"},
		{"MaxMapPlayers", c.MaxMapPlayers > 0 && c.MaxMapPlayers <= math.MaxUint16, "must be from 1 to 65535"},
		{"MaxMaps", c.MaxMaps > 0, positive},
		{"MaxObjects", c.MaxObjects > 0, positive},
		{"MaxMapBytes", c.MaxMapBytes > 0, positive},
		{"MaxCreators", c.MaxCreators > 0, positive},
	})
}

func all(items []string, valid func(string) bool) bool {
	return !slices.ContainsFunc(items, func(item string) bool { return !valid(item) })
}

func isPort(n int) bool { return n >= 0 && n <= math.MaxUint16 }

func isTokenSecret(s string) bool { return len(strings.TrimSpace(s)) >= minTokenSecret }

// IsKeysURL says whether nobody on the way can change the keys that are fetched from s.
func IsKeysURL(s string) bool {
	u, err := url.Parse(s)
	if err != nil || u.Host == "" {
		return false
	}
	return u.Scheme == "https" || u.Scheme == "http" && Config{Host: u.Hostname()}.HostAddr().IsLoopback()
}

func isMongoURL(s string) bool {
	return strings.HasPrefix(s, "mongodb://") || strings.HasPrefix(s, "mongodb+srv://")
}

// webURL returns nil unless s is an HTTP or HTTPS URL to which a path can be added.
func webURL(s string) *url.URL {
	u, err := url.Parse(s)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Host == "" || strings.ContainsAny(s, "?#") {
		return nil
	}
	return u
}

func isWebhookURL(s string) bool {
	withoutQuery, _, _ := strings.Cut(s, "?")
	return webURL(withoutQuery) != nil && !strings.ContainsFunc(s, unicode.IsSpace)
}

func isWebhookSecret(s string) bool {
	key, err := base64.StdEncoding.DecodeString(strings.TrimPrefix(s, "whsec_"))
	return err == nil && len(key) >= minWebhookKey
}

func isOrigin(s string) bool {
	u := webURL(s)
	return u != nil && (u.Path == "" || u.Path == "/") && u.User == nil && !strings.Contains(u.Host, "*")
}

func isHostName(s string) bool { return isWord(s) && !strings.ContainsAny(s, "/*,;") }

func isWord(s string) bool {
	return s != "" && !strings.ContainsFunc(s, func(r rune) bool { return r <= ' ' || r > '~' })
}

func isUserID(s string) bool {
	return s != "" && len(s) <= maxUserID && s[0] != '@' &&
		!strings.ContainsAny(s, "$;") && !strings.ContainsFunc(s, unicode.IsControl)
}

func isHostPort(address string) bool {
	host, port, err := net.SplitHostPort(address)
	number, _ := strconv.ParseUint(port, 10, 17)
	return err == nil && host != "" && number > 0 && number <= math.MaxUint16
}
