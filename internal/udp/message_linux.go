package udp

import (
	"encoding/binary"
	"net/netip"
	"strconv"
	"unsafe"

	"golang.org/x/sys/unix"
)

// mmsghdr is the kernel's struct of that name.
type mmsghdr struct {
	unix.Msghdr
	transferred uint32
}

// sockaddr holds a sockaddr_in or a sockaddr_in6.
type sockaddr [unix.SizeofSockaddrInet6]byte

func (a *sockaddr) get() netip.AddrPort {
	port := binary.BigEndian.Uint16(a[2:])
	if binary.NativeEndian.Uint16(a[:]) == unix.AF_INET {
		return netip.AddrPortFrom(netip.AddrFrom4([4]byte(a[4:])), port)
	}
	addr := netip.AddrFrom16([16]byte(a[8:])).Unmap()
	if scope := binary.NativeEndian.Uint32(a[24:]); scope != 0 {
		addr = addr.WithZone(strconv.FormatUint(uint64(scope), 10))
	}
	return netip.AddrPortFrom(addr, port)
}

// set writes the address for a socket of the given family, and returns its length.
// An IPv6 address on an IPv4 socket is left for the kernel to refuse.
func (a *sockaddr) set(to netip.AddrPort, ipv6 bool) uint32 {
	*a = sockaddr{}
	binary.BigEndian.PutUint16(a[2:], to.Port())
	addr := to.Addr()
	if !ipv6 && addr.Is4() {
		binary.NativeEndian.PutUint16(a[:], unix.AF_INET)
		*(*[4]byte)(a[4:]) = addr.As4()
		return unix.SizeofSockaddrInet4
	}
	binary.NativeEndian.PutUint16(a[:], unix.AF_INET6)
	*(*[16]byte)(a[8:]) = addr.As16()
	if zone := addr.Zone(); zone != "" {
		scope, _ := strconv.ParseUint(zone, 10, 32) // zones come from get
		binary.NativeEndian.PutUint32(a[24:], uint32(scope))
	}
	return unix.SizeofSockaddrInet6
}

// control holds one message's ancillary data. The largest is an error report with its packet info.
type control struct {
	_     [0]unix.Cmsghdr // aligns bytes
	bytes [112]byte
}

// put adds an item after the first used bytes. It returns the item's data and the new length.
func (c *control) put(used int, level, kind int32, size int) (data unsafe.Pointer, length int) {
	header := (*unix.Cmsghdr)(unsafe.Pointer(&c.bytes[used]))
	header.Level, header.Type = level, kind
	header.SetLen(unix.CmsgLen(size))
	return unsafe.Pointer(&c.bytes[used+unix.CmsgLen(0)]), used + unix.CmsgSpace(size)
}

// set asks for a source address, if it is valid, and for a segment size, if that is not zero. It returns the length.
func (c *control) set(source netip.Addr, ipv6 bool, segment int) (length int) {
	var data unsafe.Pointer
	if source.Is4() && !ipv6 {
		data, length = c.put(length, unix.SOL_IP, unix.IP_PKTINFO, unix.SizeofInet4Pktinfo)
		*(*unix.Inet4Pktinfo)(data) = unix.Inet4Pktinfo{Spec_dst: source.As4()}
	} else if source.IsValid() {
		data, length = c.put(length, unix.SOL_IPV6, unix.IPV6_PKTINFO, unix.SizeofInet6Pktinfo)
		*(*unix.Inet6Pktinfo)(data) = unix.Inet6Pktinfo{Addr: source.As16()}
	}
	if segment != 0 {
		data, length = c.put(length, unix.SOL_UDP, unix.UDP_SEGMENT, 2)
		*(*uint16)(data) = uint16(segment)
	}
	return length
}

// get returns the address that a datagram was sent to, and whether it is a report of an unreachable port.
func (c *control) get(length int) (local netip.Addr, unreachable bool) {
	for rest := c.bytes[:length]; len(rest) >= unix.CmsgLen(0); {
		header, data, next, err := unix.ParseOneSocketControlMessage(rest)
		if err != nil {
			break
		}
		switch [2]int32{header.Level, header.Type} {
		case [2]int32{unix.SOL_IP, unix.IP_PKTINFO}:
			local = netip.AddrFrom4([4]byte(data[unsafe.Offsetof(unix.Inet4Pktinfo{}.Addr):]))
		case [2]int32{unix.SOL_IPV6, unix.IPV6_PKTINFO}:
			local = netip.AddrFrom16([16]byte(data)).Unmap()
		case [2]int32{unix.SOL_IP, unix.IP_RECVERR}, [2]int32{unix.SOL_IPV6, unix.IPV6_RECVERR}:
			unreachable = unix.Errno(binary.NativeEndian.Uint32(data)) == unix.ECONNREFUSED
		}
		rest = next
	}
	return local, unreachable
}

// envelope is the memory that one mmsghdr points to, apart from its payload.
type envelope struct {
	control control
	iov     unix.Iovec
	name    sockaddr
}

func (e *envelope) attach(header *mmsghdr) {
	header.Name, header.Control, header.Iov = &e.name[0], &e.control.bytes[0], &e.iov
	header.SetIovlen(1)
}
