// Package config reads the server's settings from flags, variables and a JSON file.
package config

import (
	"net/netip"
	"strings"
	"time"
)

// Config is every setting. A field's name is its key in the file and, in
// capitals after MAPWEAVE_, its variable.
type Config struct {
	Host           string `flag:"host" help:"IP address to listen on; 0.0.0.0 or :: for every interface"`
	GameServerPort int    `flag:"game-server-port" help:"UDP port for players"`
	HTTPPort       int    `flag:"http-port" help:"TCP port for the console, WebSocket, API and metrics"`
	MetricsAddress string `flag:"metrics-address" help:"IP address and port that serve /metrics without a credential"`
	TLSCert        string `flag:"tls-cert" help:"PEM certificate file; turns the HTTP port into HTTPS"`
	TLSKey         string `flag:"tls-key" help:"PEM key file for TLSCert"`
	Segmentation   bool   `flag:"segmentation" help:"use UDP segmentation offload where the kernel has it"`
	LogFormat      string `flag:"log-format" help:"text or json"`

	DataDir       string        `flag:"data-dir" help:"folder of the embedded store and the admin credential"`
	MongoURL      string        `flag:"mongo-url" secret:"true" help:"MongoDB connection string; without it the embedded store is used"`
	MongoDatabase string        `flag:"mongo-database" help:"MongoDB database (default the one in MongoURL, or GameServer)"`
	Retention     time.Duration `flag:"retention" help:"how long history is kept; 0 keeps all of it"`
	EmptyMapLife  time.Duration `flag:"empty-map-life" help:"how long a map that was only visited is kept; 0 keeps it for ever"`
	MapServerURL  string        `flag:"map-server-url" secret:"true" help:"external map server that owns saved maps and creator lists"`
	SaveOverlap   time.Duration `flag:"save-overlap" help:"how far before a map's save time a replay starts"`

	TokenSecret     string        `flag:"token-secret" secret:"true" help:"HS256 secret, 32 bytes or more; joins then need a token"`
	OldTokenSecrets []string      `flag:"old-token-secrets" secret:"true" help:"other secrets whose tokens are accepted during a rotation"`
	TokenIssuer     string        `flag:"token-issuer" help:"iss of an identity provider's tokens; joins then need a token"`
	TokenAudience   string        `flag:"token-audience" help:"aud of the tokens that are meant for this server"`
	TokenKeysURL    string        `flag:"token-keys-url" help:"the provider's JWKS (default from its OpenID configuration)"`
	TokenRoleClaim  string        `flag:"token-role-claim" help:"claim that makes its user viewer, creator or admin"`
	MaxSession      time.Duration `flag:"max-session" help:"how long a seated player carries on after their token has expired"`

	AllowTextTokens bool     `flag:"allow-text-tokens" help:"take tokens in text joins over UDP from beyond loopback, where anyone on the path can copy them"`
	TrustUserIDs    bool     `flag:"trust-user-ids" help:"allow a non-loopback Host without tokens"`
	Admins          []string `flag:"admins" help:"users who are admin and creator of every map"`
	MapMakers       string   `flag:"map-makers" help:"whose join may make a map: anyone, creators, admins or nobody"`
	AdminToken      string   `flag:"admin-token" secret:"true" help:"credential of the admin API; without it one is made in DataDir"`
	AllowedOrigins  []string `flag:"allowed-origins" help:"other web origins whose pages may connect"`
	AllowedHosts    []string `flag:"allowed-hosts" help:"host names under which browsers may reach the HTTP port"`

	WebhookURL    string `flag:"webhook-url" secret:"true" help:"where to post joins, leaves, finished edits and changes to maps"`
	WebhookSecret string `flag:"webhook-secret" secret:"true" help:"signs the webhooks: whsec_ and 24 or more random bytes in base64"`

	PeerHints  bool          `flag:"peer-hints" help:"tell a joiner the file server of another player"`
	LockIdle   time.Duration `flag:"lock-idle" help:"how long an unused lock is safe from other creators"`
	PlayerIdle time.Duration `flag:"player-idle" help:"how long a silent text client stays on its map"`
	ReplayRate int           `flag:"replay-rate" help:"datagrams a second in a replay to a text client"`

	PlayerBandwidth int `flag:"player-bandwidth" help:"bytes a second of avatars and drags for each player"`

	MaxPlayers    int `flag:"max-players" help:"players on this server"`
	MaxMapPlayers int `flag:"max-map-players" help:"players on one map"`
	MaxMaps       int `flag:"max-maps" help:"maps open at once"`
	MaxObjects    int `flag:"max-objects" help:"objects on one map"`
	MaxMapBytes   int `flag:"max-map-bytes" help:"bytes of objects and properties on one map"`
	MaxCreators   int `flag:"max-creators" help:"creators of one map"`

	NodeName        string `flag:"node-name" help:"this server's name in a cluster (default hostname:UDP port)"`
	PublicAddress   string `flag:"public-address" help:"HOST:PORT at which clients reach this node's UDP port, so that other nodes can send them here"`
	NatsURL         string `flag:"nats-url" secret:"true" help:"NATS servers, separated by commas; with MongoURL, forms a cluster"`
	NatsCredentials string `flag:"nats-credentials" help:"NATS credentials file"`
	NatsCA          string `flag:"nats-ca" help:"PEM file of the authority that signed the NATS servers"`
	NatsCert        string `flag:"nats-cert" help:"PEM client certificate file for NATS"`
	NatsKey         string `flag:"nats-key" help:"PEM key file for NatsCert"`
}

// Default serves loopback from the embedded store. NodeName is empty until the UDP port is bound.
func Default() Config {
	return Config{
		Host:            "127.0.0.1",
		GameServerPort:  8050,
		HTTPPort:        8060,
		Segmentation:    true,
		LogFormat:       "text",
		DataDir:         "data",
		EmptyMapLife:    24 * time.Hour,
		MapMakers:       "anyone",
		SaveOverlap:     10 * time.Minute,
		TokenRoleClaim:  "mapweave_role",
		MaxSession:      24 * time.Hour,
		LockIdle:        time.Minute,
		PlayerIdle:      time.Hour,
		ReplayRate:      1000,
		MaxPlayers:      20_000,
		MaxMapPlayers:   10_000,
		PlayerBandwidth: 32_000,
		MaxMaps:         10_000,
		MaxObjects:      500_000,
		MaxMapBytes:     256 << 20,
		MaxCreators:     10_000,
	}
}

// NeedsTokens says whether players must prove who they are.
func (c Config) NeedsTokens() bool { return c.TokenSecret != "" || c.TokenIssuer != "" }

// HostAddr returns Host as an address, which is invalid if Host is not one.
func (c Config) HostAddr() netip.Addr {
	if strings.EqualFold(c.Host, "localhost") {
		return netip.AddrFrom4([4]byte{127, 0, 0, 1})
	}
	addr, _ := netip.ParseAddr(strings.Trim(c.Host, "[]"))
	return addr.Unmap()
}

// LocalURL is where a program on the server's own machine reaches the HTTP port. It has no trailing slash.
func (c Config) LocalURL() string {
	addr := c.HostAddr()
	if addr.IsUnspecified() {
		addr = Default().HostAddr() // either wildcard takes IPv4 too
	}
	scheme := "http://"
	if c.TLSCert != "" {
		scheme = "https://"
	}
	return scheme + strings.Replace(netip.AddrPortFrom(addr, uint16(c.HTTPPort)).String(), "%", "%25", 1)
}
