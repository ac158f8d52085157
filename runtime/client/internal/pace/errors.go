package pace

import "time"

// ErrorBudget bounds the errors that a server is told of. Once they are in the system's
// buffers, the user's input cannot overtake them.
type ErrorBudget struct {
	spent float64
	at    time.Time
}

// Spend reports whether an error of some length may be sent, and counts it if so.
func (b *ErrorBudget) Spend(bytes int, now time.Time) bool {
	const burst, perSecond = 64 << 10, 4 << 10
	if b.spent, b.at = max(0, b.spent-now.Sub(b.at).Seconds()*perSecond), now; b.spent > burst {
		return false
	}
	b.spent += float64(bytes)
	return true
}
