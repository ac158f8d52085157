package main

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"
)

// ticking prints 20 ticks a second of 50 objects, and ignores its input.
const ticking = `cat >/dev/null & tick=$(for i in $(seq 50); do echo "@unreliable object $i 1 [$i 2.5 3.5 0 0 90]"; done; echo @unreliable next)
while echo "$tick"; do sleep 0.05; done`

func measureGateways() {
	const few, many, window = 100, 2000, 6 * time.Second
	var running []*exec.Cmd
	start := func(args ...string) (pid int, firstLine string) {
		cmd := exec.Command(*zstar, append([]string{args[0], "--name", "bench"}, args[1:]...)...)
		out := bufio.NewReader(must(cmd.StdoutPipe()))
		check(cmd.Start())
		running = append(running, cmd)
		return cmd.Process.Pid, strings.TrimSpace(must(out.ReadString('\n')))
	}
	defer func() {
		for _, cmd := range slices.Backward(running) {
			check(cmd.Process.Signal(os.Interrupt))
			_ = cmd.Wait() // the figures are in
		}
	}()
	// NATS runs in a process of its own, which no client joins.
	_, nats := start("gateway", "--nats", "embedded://127.0.0.1:0", "--listen", "127.0.0.1:0")
	world, _ := start("serve", "--nats", nats, "--binary", "--listen", "127.0.0.1:0", "--", "sh", "-c", ticking)
	var gateways [2]int
	var addresses [2]string
	for i := range gateways {
		gateways[i], addresses[i] = start("gateway", "--nats", nats, "--listen", "127.0.0.1:0")
	}
	var clients []net.Conn
	defer func() {
		for _, conn := range clients {
			conn.Close()
		}
	}()
	// with returns the share of a core that the world takes, and that the gateways do, and their memory.
	with := func(count int) (own, relaying, memory float64) {
		for len(clients) < count {
			conn := must(net.Dial("tcp", strings.Trim(strings.TrimPrefix(addresses[len(clients)%2], "zstar:"), "/")))
			must(fmt.Fprintln(conn, `hello "zstar/1"`))
			must(conn.Read(make([]byte, 1)))
			go func() { _, _ = io.Copy(io.Discard, conn) }() // until it is closed
			clients = append(clients, conn)
		}
		time.Sleep(time.Second)
		own, relaying = -processorTime(world), -processorTime(gateways[0])-processorTime(gateways[1])
		time.Sleep(window)
		own, relaying = own+processorTime(world), relaying+processorTime(gateways[0])+processorTime(gateways[1])
		return own / window.Seconds(), relaying / window.Seconds(), resident(gateways[0]) + resident(gateways[1])
	}
	ownFew, relayingFew, memoryFew := with(few)
	ownMany, relayingMany, memoryMany := with(many)
	cost("A world's processor time in a second, with 2,000 watchers on two gateways", ownMany, "with 100", ownFew, atMost(1.5))
	amount("A gateway's processor time for a watcher, in a second", 1e6*(relayingMany-relayingFew)/(many-few), "µs", target{})
	amount("A gateway's memory for a watcher", (memoryMany-memoryFew)/(many-few)/1000, "KB", target{})
}
