package host

import (
	"slices"
	"time"

	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/sdk/guest"
	"github.com/zstar-go/zstar/sdk/wire"
)

// Profile samples the running plugins for a while, and returns a text for each on where its time went.
func (h *Host) Profile(length time.Duration) []string {
	if len(h.inspect(guest.StartProfile)) == 0 {
		return nil
	}
	h.client.WaitUntil(time.Now().Add(length), func() bool { return h.client.Context().Err() != nil })
	return h.inspect(guest.EndProfile)
}

// SlowCode returns a text for each running plugin on the parts of it that its engine runs slowly.
func (h *Host) SlowCode() []string { return h.inspect(guest.SlowCode) }

// inspect makes a call to every guest for the user, and returns the reports of those that take it.
func (h *Host) inspect(name string) (reports []string) {
	for _, p := range slices.Clone(h.guests) {
		if p.state != running {
			continue
		}
		h.asUser(func(c *client.Call) {
			f := p.newFrame(c)
			if taken, err := p.call(f, guest.ForProgram, wire.Must(name)); taken && err == nil && !p.stopped() {
				reports = append(reports, p.name+": "+f.report)
			}
		})
	}
	return reports
}
