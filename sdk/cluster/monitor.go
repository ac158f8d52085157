package cluster

import (
	"fmt"
	"net/http"

	"github.com/zstar-go/zstar/sdk/server"
)

// Monitor serves /healthz, and /metrics in Prometheus's text format. stats is the method of a
// Server or a Gateway, and bus may be nil.
func Monitor(stats func() server.Stats, bus *Bus) http.Handler {
	ready := func(s server.Stats) bool { return s.Ready && (bus == nil || bus.Connected()) }
	mux := http.NewServeMux()
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) {
		if ready(stats()) {
			fmt.Fprintln(w, "ok")
		} else {
			http.Error(w, "not ready for clients", http.StatusServiceUnavailable)
		}
	})
	mux.HandleFunc("GET /metrics", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/plain; version=0.0.4")
		metric := func(name, kind, help string, value int64) {
			fmt.Fprintf(w, "# HELP zstar_%s %s\n# TYPE zstar_%[1]s %[3]s\nzstar_%[1]s %[4]d\n", name, help, kind, value)
		}
		s, up := stats(), int64(0)
		if ready(s) {
			up = 1
		}
		metric("ready", "gauge", "1 if clients can join.", up)
		metric("clients", "gauge", "Clients that are in.", int64(s.Clients))
		metric("gateways", "gauge", "Gateways that a world has.", int64(s.Gateways))
		metric("queued_bytes", "gauge", "Memory of what waits for clients.", s.Queued)
		metric("joins_total", "counter", "Clients that have joined.", s.Joined)
		metric("received_messages_total", "counter", "Messages from clients.", s.Received)
		metric("published_bytes_total", "counter", "Bytes put on the bus.", s.Published)
		metric("gaps_total", "counter", "Times that something reliable was lost on the bus.", s.Gaps)
	})
	return mux
}
