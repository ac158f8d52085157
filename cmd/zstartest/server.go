package zstartest

import (
	"bufio"
	"io"
	"net"
	"strings"
	"testing"
	"time"
)

// Server is a plain TCP listener on loopback, which the test speaks for.
type Server struct {
	// URL is zstar://127.0.0.1:PORT, with no path.
	URL string

	t        testing.TB
	listener *net.TCPListener
}

// Listen returns a server that closes with the test.
func Listen(t testing.TB) *Server {
	t.Helper()
	return ListenOn(t, "127.0.0.1")
}

// ListenOn is Listen on another of this machine's addresses.
func ListenOn(t testing.TB, address string) *Server {
	t.Helper()
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.ParseIP(address)})
	if err != nil {
		t.Fatal(err)
	}
	s := &Server{URL: "zstar://" + listener.Addr().String(), t: t, listener: listener}
	t.Cleanup(s.Close)
	return s
}

// ClosedPort returns 127.0.0.1:PORT, which refuses connections until the test ends. A
// closed listener's port could be given to another test, so this one is held by a connection.
func ClosedPort(t testing.TB) string {
	t.Helper()
	conn, err := net.Dial("tcp", Listen(t).listener.Addr().String())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { conn.Close() })
	return conn.LocalAddr().String()
}

// Close stops listening.
func (s *Server) Close() { s.listener.Close() }

// Accept waits for a client, and reads its greeting.
func (s *Server) Accept() *Conn {
	s.t.Helper()
	_ = s.listener.SetDeadline(time.Now().Add(Patience))
	conn, err := s.listener.AcceptTCP()
	if err != nil {
		s.t.Fatal(err)
	}
	s.t.Cleanup(func() { conn.Close() })
	_ = conn.SetDeadline(time.Now().Add(Patience))
	c := &Conn{TCPConn: conn, t: s.t, lines: bufio.NewReader(conn)}
	c.Greeting = c.Next()
	return c
}

// Conn is one client of a Server.
type Conn struct {
	*net.TCPConn
	// Greeting is the client's first line.
	Greeting string

	t     testing.TB
	lines *bufio.Reader
}

// Send sends lines, and a newline after them.
func (c *Conn) Send(lines string) {
	c.t.Helper()
	if _, err := io.WriteString(c, lines+"\n"); err != nil {
		c.t.Fatal(err)
	}
}

// Next returns the client's next line.
func (c *Conn) Next() string {
	c.t.Helper()
	line, err := c.lines.ReadString('\n')
	if err != nil {
		c.t.Fatalf("waiting for a line from the client: %v", err)
	}
	return strings.TrimSuffix(line, "\n")
}

// Until returns the client's lines up to and with the first that has a prefix.
func (c *Conn) Until(prefix string) (lines []string) {
	c.t.Helper()
	for {
		lines = append(lines, c.Next())
		if strings.HasPrefix(lines[len(lines)-1], prefix) {
			return lines
		}
	}
}

// Sync sends lines, and returns what the client says until they have taken effect.
func (c *Conn) Sync(lines string) []string {
	c.t.Helper()
	c.Send(lines + "\nclient.sync 424242")
	said := c.Until("client.synced 424242")
	return said[:len(said)-1]
}

// End ends the server's stream, and returns all that the client says after that.
func (c *Conn) End() []string {
	_ = c.CloseWrite() // the client may have gone already
	rest, _ := io.ReadAll(c.lines)
	return strings.FieldsFunc(string(rest), func(r rune) bool { return r == '\n' })
}
