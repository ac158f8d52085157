package transport

// The words of a hello that say which requests a client answers: client.challenge and client.ping.
const (
	IdentityWord = "identity"
	ClockWord    = "clock"
)

// Proof returns what a client signs to answer a server's challenge.
func Proof(nonce []byte) []byte { return append([]byte("zstar identity 1\n"), nonce...) }
