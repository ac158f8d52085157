package main

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	natsserver "github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
	"github.com/spf13/cobra"

	"github.com/zstar-go/zstar/sdk/cluster"
	"github.com/zstar-go/zstar/sdk/server"
)

// clusterFlags are those that link a world and its gateways.
type clusterFlags struct {
	nats, name, metrics  string
	creds, ca, cert, key string

	bus *cluster.Bus
	// closers undo what connect and monitor have done.
	closers []func()
}

func (f *clusterFlags) add(cmd *cobra.Command) {
	set := cmd.Flags()
	set.StringVar(&f.nats, "nats", "", "link the world and its gateways through the NATS servers at `URL`, or one in this process: embedded[://USER:PASSWORD@HOST:PORT]")
	set.StringVar(&f.name, "name", "", "the `WORLD`'s name on NATS")
	set.StringVar(&f.creds, "nats-creds", "", "a NATS credentials `FILE`")
	set.StringVar(&f.ca, "nats-ca", "", "trust the authority in `FILE` for NATS")
	set.StringVar(&f.cert, "nats-cert", "", "show NATS the certificate in `FILE`")
	set.StringVar(&f.key, "nats-key", "", "that certificate's key `FILE`")
	set.StringVar(&f.metrics, "metrics", "", "serve /healthz and Prometheus's /metrics on `HOST:PORT`")
	cmd.MarkFlagsRequiredTogether("nats", "name")
	cmd.MarkFlagsRequiredTogether("nats-cert", "nats-key")
}

// connect sets bus, if there is to be one.
func (f *clusterFlags) connect() (err error) {
	address := f.nats
	if address == "" {
		return nil
	}
	if address == "embedded" || strings.HasPrefix(address, "embedded://") {
		if address, err = f.embed(); err != nil {
			return fmt.Errorf("--nats embedded: %w", err)
		}
	}
	options := []nats.Option{
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) { serveLog.Print(err) }),
		nats.ReconnectHandler(func(*nats.Conn) { serveLog.Print("connected to NATS again") }),
		nats.DisconnectErrHandler(func(_ *nats.Conn, err error) {
			if err != nil {
				serveLog.Printf("lost NATS: %v", err)
			}
		}),
	}
	if f.creds != "" {
		options = append(options, nats.UserCredentials(f.creds))
	}
	if f.ca != "" {
		options = append(options, nats.RootCAs(f.ca))
	}
	if f.cert != "" {
		options = append(options, nats.ClientCert(f.cert, f.key))
	}
	if f.bus, err = cluster.Connect(address, f.name, options...); err == nil {
		f.closers = append(f.closers, f.bus.Close)
	}
	return err
}

// embed starts a NATS server, prints its URL, and returns that with its credentials.
func (f *clusterFlags) embed() (string, error) {
	u, err := url.Parse(f.nats)
	if err != nil {
		return "", errors.New("write it as embedded://USER:PASSWORD@HOST:PORT")
	}
	options := &natsserver.Options{Host: cmp.Or(u.Hostname(), "127.0.0.1"), Username: u.User.Username(), NoSigs: true, NoLog: true, MaxPending: 256 << 20}
	options.Password, _ = u.User.Password()
	if ip := net.ParseIP(options.Host); options.Host != "localhost" && !ip.IsLoopback() && (options.Username == "" || options.Password == "") {
		return "", errors.New("an address that is not loopback needs a user and a password, since whoever reaches it can speak for the world")
	}
	// NATS would only log that its port is taken.
	probe, err := net.Listen("tcp", net.JoinHostPort(options.Host, cmp.Or(u.Port(), strconv.Itoa(nats.DefaultPort))))
	if err != nil && u.Port() == "" {
		probe, err = net.Listen("tcp", net.JoinHostPort(options.Host, "0"))
	}
	if err != nil {
		return "", err
	}
	options.Port = probe.Addr().(*net.TCPAddr).Port
	probe.Close()
	embedded, err := natsserver.NewServer(options)
	if err != nil {
		return "", err
	}
	embedded.Start()
	if f.closers = append(f.closers, embedded.Shutdown); !embedded.ReadyForConnections(10 * time.Second) {
		return "", errors.New("it did not start")
	}
	at := url.URL{Scheme: "nats", Host: net.JoinHostPort(options.Host, strconv.Itoa(options.Port))}
	fmt.Fprintln(os.Stdout, at.String())
	at.User = u.User
	return at.String(), nil
}

func (f *clusterFlags) monitor(stats func() server.Stats) error {
	if f.metrics == "" {
		return nil
	}
	l, err := net.Listen("tcp", f.metrics)
	if err != nil {
		return fmt.Errorf("--metrics: %w", err)
	}
	web := &http.Server{Handler: cluster.Monitor(stats, f.bus), ReadHeaderTimeout: 10 * time.Second, ErrorLog: serveLog}
	go func() { _ = web.Serve(l) }() // until it is closed
	f.closers = append(f.closers, func() { web.Close() })
	serveLog.Printf("metrics are at http://%s/metrics", l.Addr())
	return nil
}

func (f *clusterFlags) close() {
	for _, undo := range slices.Backward(f.closers) {
		undo()
	}
}

func gatewayCommand() *cobra.Command {
	var f serveFlags
	cmd := &cobra.Command{
		Use: "gateway --nats URL --name WORLD [flags]", Short: "Hold clients for a world that is served through NATS",
		Args: func(cmd *cobra.Command, args []string) error {
			if f.nats == "" {
				return errors.New("give --nats and --name, as the world has them")
			}
			return errors.Join(cobra.NoArgs(cmd, args), f.check())
		},
		RunE: action(func(cmd *cobra.Command, _ []string) error {
			defer f.close()
			options, err := f.options(nil)
			if err != nil {
				return err
			}
			l, err := f.newListener()
			if err != nil {
				return err
			}
			defer l.Close()
			options.MaxClients = cmp.Or(options.MaxClients, 20_000)
			g := server.NewGateway(f.bus, options)
			if err := f.monitor(g.Stats); err != nil {
				return err
			}
			fmt.Println(g.URL(l))
			return g.Serve(cmd.Context(), l)
		}),
	}
	f.add(cmd)
	return cmd
}
