//go:build !linux

package transport

import "net"

// LimitUnsent bounds what the system holds for a slow peer, on Linux. Here it does nothing.
func LimitUnsent(net.Conn, int) {}
