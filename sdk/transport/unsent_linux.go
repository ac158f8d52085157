package transport

import (
	"net"

	"golang.org/x/sys/unix"
)

// LimitUnsent keeps the system from holding more than some bytes that a TCP connection has
// not yet sent. It would hold megabytes for a slow peer, and the program could neither see
// that nor put anything urgent first. It works on Linux, and elsewhere does nothing.
func LimitUnsent(conn net.Conn, bytes int) {
	tcp, ok := conn.(*net.TCPConn)
	if !ok {
		return
	}
	if raw, err := tcp.SyscallConn(); err == nil {
		_ = raw.Control(func(fd uintptr) { // the connection works without it
			_ = unix.SetsockoptInt(int(fd), unix.IPPROTO_TCP, unix.TCP_NOTSENT_LOWAT, bytes)
		})
	}
}
