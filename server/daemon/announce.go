package daemon

import (
	"fmt"
	"net/url"

	systemd "github.com/coreos/go-systemd/v22/daemon"

	"github.com/mapweave/mapweave/internal/logging"
)

// smallCapacity is a receive buffer that a few hundred players fill during one short stall.
const smallCapacity = 1000

// announce tells the operator, and systemd, that the server is ready.
func (d *daemon) announce() {
	storeName := "embedded, in " + d.cfg.DataDir
	if d.cfg.MongoURL != "" {
		storeName = "MongoDB, database " + d.cfg.MongoDatabase
	}
	d.log.Info("serving", "udp", d.socket.LocalAddr().String(), "http", address(d.cfg, d.cfg.HTTPPort).String(),
		"store", storeName, "node", d.cfg.NodeName, "segmentation", d.socket.Stats().Segmenting)

	if d.cfg.HostAddr().IsLoopback() {
		d.log.Info("only this machine can connect; to let others in, set Host to 0.0.0.0, and TokenSecret or TrustUserIDs")
	} else {
		d.warnAboutOpenPort()
	}

	console := d.cfg.LocalURL() + "/"
	if logging.IsTerminal(d.out) {
		fmt.Fprintf(d.out, "\n  Console: %s#admin=%s\n\n", console, url.QueryEscape(d.cfg.AdminToken))
	} else {
		d.log.Info("console", "url", console)
	}
	d.notify(systemd.SdNotifyReady)
}

func (d *daemon) warnAboutOpenPort() {
	if !d.cfg.NeedsTokens() {
		d.log.Warn("user ids are taken on trust: anyone who can reach the ports can join as any user")
	}
	if d.maxWebSockets < d.cfg.MaxPlayers {
		d.log.Warn("the limit on open files allows fewer WebSockets than MaxPlayers; raise it with ulimit -n", "websockets", d.maxWebSockets)
	}
	if capacity := d.socket.Capacity(); capacity < smallCapacity {
		d.log.Warn("the UDP receive buffer is small; for many players, raise net.core.rmem_max to 7340032", "datagrams", capacity)
	}
}

func (d *daemon) announceStop() {
	d.log.Info("stopping")
	d.notify(systemd.SdNotifyStopping)
}

func (d *daemon) notify(state string) {
	if _, err := systemd.SdNotify(false, state); err != nil {
		d.log.Warn("cannot notify systemd", "reason", err)
	}
}
