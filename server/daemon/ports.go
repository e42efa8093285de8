package daemon

import (
	"fmt"
	"log/slog"
	"net"
	"net/netip"

	"github.com/mapweave/mapweave/internal/config"
	"github.com/mapweave/mapweave/internal/udp"
)

// maxScrapers is how many connections the metrics port keeps.
const maxScrapers = 16

// ports is all that the server listens on.
type ports struct {
	socket        udp.Socket
	http          *httpPort
	metrics       *httpPort // nil without MetricsAddress
	maxWebSockets int
}

// bind opens the ports, and writes the numbers that they got into cfg. Call close even if it fails.
func (p *ports) bind(cfg *config.Config, log *slog.Logger) error {
	secure, err := loadCertificate(*cfg)
	if err != nil {
		return err
	}
	socket, err := udp.Listen(address(*cfg, cfg.GameServerPort), cfg.Segmentation)
	if err != nil {
		return fmt.Errorf("cannot use GameServerPort: %w", err)
	}
	p.socket = socket
	listener, err := net.Listen("tcp", address(*cfg, cfg.HTTPPort).String())
	if err != nil {
		return fmt.Errorf("cannot use HTTPPort: %w", err)
	}
	requests, webSockets := shareFiles(fileLimit())
	p.http, p.maxWebSockets = serveHTTP(listener, secure, requests, log), webSockets
	cfg.GameServerPort, cfg.HTTPPort = int(socket.LocalAddr().Port()), p.http.port

	if cfg.MetricsAddress != "" {
		if listener, err = net.Listen("tcp", cfg.MetricsAddress); err != nil {
			return fmt.Errorf("cannot use MetricsAddress: %w", err)
		}
		p.metrics = serveHTTP(listener, nil, maxScrapers, log)
	}
	return nil
}

func (p *ports) close() {
	for _, port := range []*httpPort{p.metrics, p.http} {
		if port != nil {
			port.close()
		}
	}
	if p.socket != nil {
		p.socket.Close()
	}
}

func address(cfg config.Config, port int) netip.AddrPort {
	return netip.AddrPortFrom(cfg.HostAddr(), uint16(port))
}
