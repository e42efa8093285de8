// Package daemon puts the server together from its settings, runs it, and takes it apart in order.
package daemon

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/netip"
	"os"
	"time"

	"github.com/mapweave/mapweave/hook"
	"github.com/mapweave/mapweave/internal/admin"
	"github.com/mapweave/mapweave/internal/auth"
	"github.com/mapweave/mapweave/internal/config"
	"github.com/mapweave/mapweave/internal/logging"
	"github.com/mapweave/mapweave/internal/metrics"
	"github.com/mapweave/mapweave/server"
	"github.com/mapweave/mapweave/server/internal/cluster"
	"github.com/mapweave/mapweave/server/internal/web"
	"github.com/mapweave/mapweave/store"
)

// stopWait is how long a stop waits for the store. The systemd unit and the compose files allow longer.
const stopWait = 10 * time.Second

type daemon struct {
	cfg   config.Config // with the ports that were bound, and the admin credential
	hooks hook.Hooks
	out   io.Writer
	log   *slog.Logger

	ports
	verifier *auth.Verifier
	store    store.Store
	bus      cluster.Bus
}

// Run serves until ctx ends, and returns nil once what was pending is committed.
// It logs to out, and calls ready, if that is not nil, when players can join.
func Run(ctx context.Context, cfg config.Config, hooks hook.Hooks, out io.Writer, ready func(udpAddr, httpAddr netip.AddrPort)) (err error) {
	if err := cfg.Validate(); err != nil {
		return err
	}
	d := &daemon{cfg: cfg, hooks: hooks, out: out, log: logging.New(out, cfg.LogFormat)}

	// The ports come first, so that a second server started by mistake touches no data.
	defer d.close()
	if err := d.bind(&d.cfg, d.log); err != nil {
		return err
	}
	if err := d.settleName(); err != nil {
		return err
	}

	if d.store, err = openStore(ctx, &d.cfg, d.log); err != nil {
		return unlessStopped(ctx, err)
	}
	defer func() { err = errors.Join(err, d.store.Close()) }()
	if d.cfg.AdminToken, err = admin.Credential(cfg, true); err != nil {
		return err
	}
	if d.verifier, err = newVerifier(ctx, cfg, d.store, d.log); err != nil {
		return unlessStopped(ctx, err)
	}
	defer d.verifier.Close()
	if cfg.NatsURL != "" {
		// Clusters that share a NATS are told apart by their database.
		identity, err := d.store.ID(ctx)
		if err != nil {
			return unlessStopped(ctx, err)
		}
		bus, err := cluster.Dial(d.cfg, identity, d.log)
		if err != nil {
			return err
		}
		defer bus.Close()
		d.bus = bus
	}
	return d.serve(ctx, ready)
}

// settleName gives the node a name, and an address if Host is one that may be told to players.
func (d *daemon) settleName() error {
	if host := d.cfg.HostAddr(); d.cfg.PublicAddress == "" && !host.IsUnspecified() && !host.IsPrivate() {
		d.cfg.PublicAddress = netip.AddrPortFrom(host, uint16(d.cfg.GameServerPort)).String()
	}
	if d.cfg.NodeName != "" {
		return nil
	}
	host, err := os.Hostname()
	if err != nil {
		return fmt.Errorf("set NodeName, since this machine's name is unknown: %w", err)
	}
	d.cfg.NodeName = fmt.Sprintf("%s:%d", host, d.cfg.GameServerPort)
	return nil
}

func (d *daemon) serve(ctx context.Context, ready func(udpAddr, httpAddr netip.AddrPort)) error {
	counts := metrics.New()
	game := server.New(server.Options{Config: d.cfg, Hooks: d.hooks, Store: d.store, Socket: d.socket, Log: d.log, Metrics: counts, Verifier: d.verifier, Bus: d.bus})
	if err := game.Start(ctx); err != nil {
		return unlessStopped(ctx, err)
	}
	routes := web.Options{
		Config: d.cfg, Server: game, Store: d.store, Verifier: d.verifier, Metrics: counts.Handler(), AdminToken: d.cfg.AdminToken,
		MaxWebSockets: d.maxWebSockets, Spare: d.http.connections.spare, Log: d.log,
	}
	d.http.open(web.New(routes))
	if d.metrics != nil {
		d.metrics.open(web.NewMetrics(routes))
	}
	d.announce()
	if ready != nil {
		ready(d.socket.LocalAddr(), address(d.cfg, d.cfg.HTTPPort))
	}

	var failure error
	select {
	case <-ctx.Done():
	case failure = <-d.http.failed:
	case failure = <-game.Failed():
	}

	d.announceStop()
	d.http.refuse()
	stopCtx, cancel := context.WithTimeout(context.WithoutCancel(ctx), stopWait)
	defer cancel()
	if err := game.Stop(stopCtx); err != nil {
		return errors.Join(failure, fmt.Errorf("stopped before everything was committed: %w", err))
	}
	return failure
}

// unlessStopped drops the error of a start that was interrupted on purpose.
func unlessStopped(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return nil
	}
	return err
}
