//go:build !linux

package udp

import "net/netip"

// Listen opens the port. There is no segmentation offload outside Linux.
func Listen(addr netip.AddrPort, _ bool) (Socket, error) { return listenPlain(addr) }
