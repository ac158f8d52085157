package transport

import (
	"context"
	"crypto/tls"
	"net"
	"net/url"
	"sync/atomic"
	"time"
)

const (
	// headStart is how long one address of a host is tried alone (RFC 8305).
	headStart = 250 * time.Millisecond
	// QUIC takes one round trip less than TLS over TCP. If that is ready first all the same, it waits
	// for a moment, or longer if UDP is known to get through.
	moment, whileHeard = 25 * time.Millisecond, 2 * time.Second
)

// race dials over QUIC and TCP together, and prefers QUIC.
func (d Dialer) race(ctx context.Context, u *url.URL, address string, config *tls.Config) (net.Conn, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	type result struct {
		conn net.Conn
		err  error
	}
	overTCP, overQUIC := make(chan result), make(chan result)
	offer := func(to chan result, conn net.Conn, err error) {
		select {
		case to <- result{conn, err}:
		case <-ctx.Done():
			if err == nil {
				conn.Close()
			}
		}
	}
	go func() {
		conn, err := d.dialStream(ctx, u, address, config)
		offer(overTCP, conn, err)
	}()
	var heard atomic.Bool
	go func() {
		addresses, _ := d.Resolve(ctx, address) // TCP says what is wrong with them
		for _, to := range addresses {
			go func() {
				if conn, err := dialQUIC(ctx, to, config, func() { heard.Store(true) }); err == nil {
					offer(overQUIC, conn, nil)
				} else if heard.Load() {
					offer(overQUIC, nil, err)
				}
			}()
			select {
			case <-time.After(headStart):
			case <-ctx.Done():
				return
			}
		}
	}()
	var tcp, udp result
	var enough <-chan time.Time
	for patient := false; ; {
		select {
		case udp = <-overQUIC:
			if udp.err == nil && tcp.conn != nil {
				go tcp.conn.Close()
			}
			if udp.err == nil || tcp.err != nil {
				return udp.conn, udp.err
			}
			if tcp.conn != nil {
				return tcp.conn, nil
			}
		case tcp = <-overTCP:
			if enough = time.After(moment); tcp.err != nil {
				enough = time.After(headStart)
			}
		case <-enough:
			if patient || !heard.Load() || udp.err != nil {
				return tcp.conn, tcp.err
			}
			patient, enough = true, time.After(whileHeard)
		case <-ctx.Done():
			if tcp.conn != nil {
				return tcp.conn, nil
			}
			return nil, ctx.Err()
		}
	}
}
