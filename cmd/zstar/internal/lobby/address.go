package lobby

import (
	"errors"
	"fmt"
	"net/url"
	"strconv"
	"strings"
	"unicode"

	"github.com/zstar-go/zstar/runtime/asset"
	"github.com/zstar-go/zstar/sdk/transport"
)

const maxURL = 1024

// readAddress makes a URL of a line that the user typed. With no scheme, it is a
// zstar server's.
func readAddress(line string) (string, error) {
	if strings.IndexAny(line, `./\~`) == 0 || strings.HasPrefix(line, "file:") || strings.Contains(line, `:\`) ||
		strings.HasSuffix(line, ".zstar") && !strings.Contains(line, "://") {
		return "", errors.New("the lobby cannot open your files, but !primary PATH does")
	}
	if !strings.Contains(line, "://") {
		line = "zstar://" + line
	}
	return line, checkURL(line)
}

// checkURL says why some text is not the URL of a world on a network.
func checkURL(text string) error {
	if len(text) > maxURL {
		return fmt.Errorf("it is longer than the limit of %d bytes", maxURL)
	}
	if strings.ContainsFunc(text, unicode.IsSpace) {
		return errors.New("an address has no spaces")
	}
	u, err := asset.ParseURL(text)
	switch {
	case err != nil:
		return err
	case !transport.Handles(text) && u.Scheme != "http" && u.Scheme != "https":
		return errors.New("it must start with zstar://, zstars://, ws://, wss://, http:// or https://")
	case u.Hostname() == "":
		return errors.New("it names no host")
	}
	if _, err := strconv.ParseUint(u.Port(), 10, 16); err != nil && u.Port() != "" {
		return errors.New("a port is 65535 at most")
	}
	return nil
}

// label is how a URL that passes checkURL is shown: without the parts that may be
// secret, and with its scheme only if that is not the usual one.
func label(text string) string {
	u, _ := url.Parse(text)
	shown := url.URL{Scheme: u.Scheme, Host: u.Host, Path: strings.TrimSuffix(u.Path, "/")}
	return strings.TrimPrefix(shown.String(), "zstar://")
}

// withoutSecrets returns a URL that passes checkURL with no user name, password or query. It keeps a pin.
func withoutSecrets(text string) string {
	u, _ := url.Parse(text)
	if u.User, u.RawQuery = nil, ""; !strings.HasPrefix(u.Fragment, "sha256=") {
		u.Fragment = ""
	}
	return u.String()
}

// shorten keeps the start of a long text.
func shorten(text string, length int) string {
	if runes := []rune(text); len(runes) > length {
		return string(runes[:length-1]) + "…"
	}
	return text
}
