package transport

import (
	"context"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/coder/websocket"
)

func TestMain(m *testing.M) {
	pingEvery = 20 * time.Millisecond
	m.Run()
}

// dialPeer returns both ends of a WebSocket.
func dialPeer(t *testing.T, options *websocket.AcceptOptions) (net.Conn, *websocket.Conn) {
	accepted := make(chan *websocket.Conn, 1)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		peer, _ := websocket.Accept(w, r, options)
		accepted <- peer
	}))
	t.Cleanup(server.Close)
	conn, err := Dialer{}.Dial(t.Context(), &url.URL{Scheme: "ws", Host: strings.TrimPrefix(server.URL, "http://")})
	if err != nil {
		t.Fatal(err)
	}
	peer := <-accepted
	peer.CloseRead(t.Context())
	t.Cleanup(func() { _, _ = conn.Close(), peer.CloseNow() })
	return conn, peer
}

func say(t *testing.T, peer *websocket.Conn) {
	if err := peer.Write(t.Context(), websocket.MessageText, []byte("next")); err != nil {
		t.Fatal(err)
	}
}

func hear(t *testing.T, conn net.Conn) {
	line := make([]byte, len("next\n"))
	if _, err := io.ReadFull(conn, line); err != nil || string(line) != "next\n" {
		t.Errorf("read %q: %v", line, err)
	}
}

func TestPingsAreAnsweredWhileNothingIsRead(t *testing.T) {
	conn, peer := dialPeer(t, nil)
	say(t, peer)
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	if err := peer.Ping(ctx); err != nil {
		t.Fatal(err)
	}
	hear(t, conn)
}

func TestPingingOutlastsSilence(t *testing.T) {
	var pings atomic.Int32
	third := make(chan struct{})
	conn, peer := dialPeer(t, &websocket.AcceptOptions{OnPingReceived: func(context.Context, []byte) bool {
		if pings.Add(1) == 3 {
			close(third)
		}
		return false
	}})
	select {
	case <-third:
	case <-time.After(time.Minute):
		t.Fatalf("only %d pings came", pings.Load())
	}
	say(t, peer)
	hear(t, conn)
}
