package main

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"log"
	"math/rand/v2"
	"net"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"golang.org/x/sys/unix"

	"github.com/zstar-go/zstar/sdk"
	"github.com/zstar-go/zstar/sdk/server"
)

const (
	roundTrip, lossShare = 100 * time.Millisecond, 0.05
	lossRun              = 30 * time.Second
)

func measureLoss() {
	tun, err := inNetwork(1, func() {})
	if err != nil {
		skip("the lossy link", "it cannot make network namespaces: "+err.Error())
		return
	}
	tun.Close()
	overTCP := make(chan float64)
	go func() { overTCP <- tickAge(false) }()
	cost("Age of the newest tick at 100 ms and 5% loss, 99th percentile", tickAge(true), "TCP", <-overTCP, atMost(0.5))
}

// inNetwork starts work on a thread in a new network namespace, whose address is 10.9.0.HOST.
// Its only way out is the device that it returns.
func inNetwork(host byte, work func()) (*os.File, error) {
	var device *os.File
	ready := make(chan error)
	go func() {
		runtime.LockOSThread() // and the thread ends with the goroutine
		err := unix.Unshare(unix.CLONE_NEWNET)
		if err == nil {
			device, err = openTunnel(host)
		}
		if ready <- err; err == nil {
			work()
		}
	}()
	err := <-ready
	return device, err
}

func openTunnel(host byte) (*os.File, error) {
	fd, err := unix.Open("/dev/net/tun", unix.O_RDWR|unix.O_NONBLOCK|unix.O_CLOEXEC, 0)
	if err != nil {
		return nil, err
	}
	socket, request := must(unix.Socket(unix.AF_INET, unix.SOCK_DGRAM, 0)), must(unix.NewIfreq("tun0"))
	defer unix.Close(socket)
	request.SetUint16(unix.IFF_TUN | unix.IFF_NO_PI)
	check(unix.IoctlIfreq(fd, unix.TUNSETIFF, request))
	check(request.SetInet4Addr([]byte{10, 9, 0, host}))
	check(unix.IoctlIfreq(socket, unix.SIOCSIFADDR, request))
	check(request.SetInet4Addr([]byte{10, 9, 0, 3 - host}))
	check(unix.IoctlIfreq(socket, unix.SIOCSIFDSTADDR, request))
	request.SetUint16(unix.IFF_UP)
	check(unix.IoctlIfreq(socket, unix.SIOCSIFFLAGS, request))
	return os.NewFile(uintptr(fd), "tun0"), nil
}

// carry is one direction of the link. Both ends get two seconds to connect before it loses anything.
func carry(from, to *os.File, passesUDP bool, seed uint64) {
	type packet struct {
		data []byte
		due  time.Time
	}
	line, r, start := make(chan packet, 4096), rand.New(rand.NewPCG(seed, 0)), time.Now()
	defer close(line)
	go func() {
		for p := range line {
			time.Sleep(time.Until(p.due))
			_, _ = to.Write(p.data) // it fails once the run is over
		}
	}()
	for buffer := make([]byte, 2048); ; {
		n, err := from.Read(buffer)
		if err != nil {
			return
		}
		const protocolAt = 9 // in an IPv4 header
		if (passesUDP || buffer[protocolAt] != unix.IPPROTO_UDP) && (time.Since(start) < 2*time.Second || r.Float64() >= lossShare) {
			line <- packet{slices.Clone(buffer[:n]), time.Now().Add(roundTrip / 2)}
		}
	}
}

// tickAge returns the 99th percentile over time, for a headless client of 60 ticks a second.
func tickAge(passesUDP bool) float64 {
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	start, address := time.Now(), make(chan string)
	s := server.New(server.Options{Binary: true, TLS: must(server.SelfSigned(filepath.Join(scratch, "key.pem"))), Log: log.New(io.Discard, "", 0)})
	s.OnTick(60, func(t server.Tick) {
		for id := range 4 {
			s.Unreliable.Object(id, 1, sdk.Pose{X: t.Time})
		}
		s.Unreliable.Config(fmt.Sprint("sent=", time.Since(start).Seconds()))
		s.Unreliable.Next()
	})
	serverSide := must(inNetwork(1, func() {
		l := must(net.Listen("tcp", "10.9.0.1:7420"))
		address <- s.URL(l)
		check(s.Serve(ctx, l))
	}))
	defer serverSide.Close()
	client, linked := command("--headless", "--private", "--trace", <-address), make(chan bool)
	client.Stderr = nil
	trace := bufio.NewScanner(must(client.StderrPipe()))
	clientSide := must(inNetwork(2, func() {
		<-linked
		check(client.Start())
		linked <- true
		<-ctx.Done()
	}))
	defer clientSide.Close()
	go carry(serverSide, clientSide, passesUDP, 1)
	go carry(clientSide, serverSide, passesUDP, 2)
	linked <- true
	<-linked

	var ages []float64
	for newest, sampled := 0.0, 3.0; time.Since(start) < lossRun && trace.Scan(); {
		if _, text, ok := strings.Cut(trace.Text(), `"sent=`); ok {
			for now := time.Since(start).Seconds(); sampled < now; sampled += 0.001 {
				ages = append(ages, sampled-newest)
			}
			must(fmt.Sscanf(text, "%f", &newest))
		}
	}
	check(client.Process.Kill())
	_ = client.Wait() // it was killed
	slices.Sort(ages)
	return ages[len(ages)*99/100]
}
