package e2e

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net/netip"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v5"

	"github.com/mapweave/mapweave/client"
	"github.com/mapweave/mapweave/internal/auth"
	"github.com/mapweave/mapweave/internal/link"
	"github.com/mapweave/mapweave/internal/seal"
	"github.com/mapweave/mapweave/internal/testenv"
	"github.com/mapweave/mapweave/protocol"
)

var sealingSecret = strings.Repeat("s", 32)

func dialSealed(t *testing.T, options client.Options) (*client.Client, error) {
	ctx, cancel := context.WithTimeout(t.Context(), testenv.Patience)
	defer cancel()
	options.Map = "7"
	c, err := client.Dial(ctx, options)
	if err == nil {
		t.Cleanup(func() { _ = c.Close() })
	}
	return c, err
}

func placeAndWait(t *testing.T, c *client.Client, id string) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), testenv.Patience)
	defer cancel()
	noError(t, errors.Join(c.Create(ctx, id, client.Object{Asset: "secret-asset", Type: "prop"}), c.Wait(ctx)))
}

func TestARelayCanNeitherReadNorForgeNorReplay(t *testing.T) {
	t.Parallel()
	server := testenv.StartServer(t, testenv.Config{"TokenSecret": sealingSecret, "Admins": []string{"ann", "bo"}})
	relay := testenv.StartRelay(t, server.Addr(), 1, testenv.Faults{})
	relay.Tamper(testenv.Corrupt(1))
	secrets := [][]byte{[]byte("secret-")}
	var players []*client.Client
	var creates [2]atomic.Int64
	for i, user := range []string{"ann", "bo"} {
		token, err := auth.Mint(sealingSecret, user, "7", time.Hour)
		noError(t, err)
		claims, signature, _ := seal.SplitToken(token)
		secrets = append(secrets, signature, []byte(token[len(claims):]))
		options := client.Options{
			Addresses: []string{relay.Addr()}, User: user, Nickname: "secret-name", Token: token, WithoutGCM: i == 1, OnEvent: func(e client.Event) {
				if e.Kind == client.Applied && e.Command.ID() == protocol.IDAssetCreate {
					creates[i].Add(1)
				}
			},
		}
		c, err := dialSealed(t, options)
		for tries := 0; errors.Is(err, client.ErrRejected) && tries < 5; tries++ {
			c, err = dialSealed(t, options) // A relay can spoil a first join that takes the server over a second.
		}
		noError(t, err)
		players = append(players, c)
	}
	const rounds = 20
	for n := range rounds {
		if placeAndWait(t, players[n%2], fmt.Sprint("secret-", n)); n == rounds/2 {
			relay.ChangePorts()
		}
	}

	// Everything goes again: as it was, the other way, and into the other player's connection.
	relay.Tamper(nil)
	recorded := relay.Recorded()
	connections := map[netip.AddrPort][]byte{}
	for _, p := range recorded {
		if p.Datagram[0] == link.Traffic {
			connections[p.Client] = p.Datagram[:link.PrefixSize]
		}
	}
	for _, p := range recorded {
		for to, prefix := range connections {
			datagram := p.Datagram
			if datagram[0] == link.Traffic {
				datagram = append(bytes.Clone(prefix), datagram[link.PrefixSize:]...)
			}
			relay.Inject(testenv.Passing{Client: to, ToServer: true, Datagram: datagram})
			relay.Inject(testenv.Passing{Client: to, Datagram: datagram})
		}
	}
	for i, c := range []*client.Client{players[0], players[1], players[0]} {
		placeAndWait(t, c, fmt.Sprint("after-", i))
	}
	if scene := players[0].Scene(); len(scene.Objects) != rounds+3 || creates[0].Load() != rounds+3 || len(scene.Avatars) != 1 {
		t.Errorf("after %d creates, ann has %v", creates[0].Load(), scene)
	}

	// Nor does a replay bring back a player who has left.
	noError(t, players[1].Close())
	for _, p := range recorded {
		relay.Inject(p)
	}
	placeAndWait(t, players[0], "last-but-one")
	placeAndWait(t, players[0], "last")
	if avatars := players[0].Scene().Avatars; len(avatars) > 0 {
		t.Errorf("ann sees %v", avatars)
	}
	for _, p := range relay.Recorded() {
		for _, secret := range secrets {
			if bytes.Contains(p.Datagram, secret) {
				t.Fatalf("%q crossed in clear", secret)
			}
		}
	}
}

func TestAProvidersLongTokenSealsWithNoFurtherSetting(t *testing.T) {
	t.Parallel()
	provider := testenv.StartProvider(t)
	provider.Rotate(jwt.SigningMethodRS256)
	server := testenv.StartServer(t, testenv.Config{"TokenIssuer": provider.URL, "TokenAudience": testenv.Audience})
	options := client.Options{Addresses: []string{server.Addr()}, User: "ann", Token: provider.Token("ann", jwt.MapClaims{"groups": strings.Repeat("g", 6000)})}
	ann, err := dialSealed(t, options)
	noError(t, err)
	placeAndWait(t, ann, "1")
	// The ticket outlasts the process, and the key that signed the token.
	server.Kill()
	provider.Rotate(jwt.SigningMethodES256)
	server.Start()
	placeAndWait(t, ann, "2")

	options.User, options.Token = "bo", provider.Token("bo", jwt.MapClaims{"aud": "another-game"})
	_, err = dialSealed(t, options)
	if why, _ := errors.AsType[*client.CloseError](err); why == nil || why.Code != "token_audience" {
		t.Errorf("a token for another audience gave %v", err)
	}
	options.Token = provider.Token("bo", nil)
	_, err = dialSealed(t, options)
	noError(t, err)
}

func TestASealedSessionFailsOverToAnotherNode(t *testing.T) {
	t.Parallel()
	storage, nats := inMongo(t, testenv.MongoURL(t)), testenv.StartNats(t)
	var nodes []*testenv.Server
	for i := range 2 {
		nodes = append(nodes, deploy(t, storage, testenv.Config{"NatsURL": nats.URL, "NodeName": fmt.Sprint(i), "TokenSecret": sealingSecret}).Server)
	}
	token, err := auth.Mint(sealingSecret, "ann", "7", time.Hour)
	noError(t, err)
	ann, err := dialSealed(t, client.Options{Addresses: []string{nodes[0].Addr(), nodes[1].Addr()}, StayOnNode: true, User: "ann", Token: token})
	noError(t, err)
	placeAndWait(t, ann, "1")
	nodes[0].Kill()
	if placeAndWait(t, ann, "2"); len(ann.Scene().Objects) != 2 {
		t.Errorf("ann has %v", ann.Scene().Objects)
	}
}
