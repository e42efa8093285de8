package udp

import (
	"net"
	"net/netip"
)

// bufferSize is asked for in both directions. The system may grant less.
const bufferSize = 7 << 20

// bind opens the port, for IPv4 and IPv6 alike if addr is a wildcard, and returns addr with the port it got.
func bind(addr netip.AddrPort) (*net.UDPConn, netip.AddrPort, error) {
	conn, err := net.ListenUDP("udp", net.UDPAddrFromAddrPort(addr))
	if err != nil {
		return nil, addr, err
	}
	return conn, netip.AddrPortFrom(addr.Addr(), uint16(conn.LocalAddr().(*net.UDPAddr).Port)), nil
}
