package asset

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"strings"
)

// A URL's user name, password and query may be secrets. These patterns go by the text
// alone, since a URL that does not parse has secrets too.
var (
	// credentials allows any character in a password, as people paste them, but the
	// digits of a port do not start one.
	credentials = regexp.MustCompile(`(?i)\b([a-z][a-z0-9+.-]+://)(?:[^\s/?#"]*|[^\s/?#:"\[]*:\d*[^\s\d/?#"][^\s"]*)@`)
	// bareCredentials are those of an address that was typed with no scheme.
	bareCredentials = regexp.MustCompile(`^[^\s/:@]+:[^\s/]*@`)
	queryInText     = regexp.MustCompile(`(?i)(\b[a-z][a-z0-9+.-]+://[^\s?"]*\?)[^\s"]*[^\s":]`)
	hashedQuery     = regexp.MustCompile(`^redacted-[0-9a-f]{16}$`)
)

// Redact returns a URL as it may be shown or logged: with no user name, password or
// query, and short, since a data: URL can be megabytes long.
func Redact(ref string) string {
	const longest, longestData = 200, 32
	if IsData(ref) {
		return Shorten(ref, longestData)
	}
	ref = bareCredentials.ReplaceAllString(StripCredentials(ref[:min(len(ref), maxURL)]), "")
	if before, _, found := strings.Cut(ref, "?"); found {
		ref = before + "?…"
	}
	return Shorten(ref, longest)
}

// ParseURL is url.Parse with an error that neither repeats the URL nor quotes a password.
func ParseURL(ref string) (*url.URL, error) {
	u, err := url.Parse(ref)
	if err != nil && strings.Contains(ref, "@") {
		return nil, errors.New("not a valid URL")
	}
	return u, errors.Unwrap(err)
}

// RedactText takes the secrets out of the absolute URLs in any text.
func RedactText(text string) string {
	return queryInText.ReplaceAllString(StripCredentials(text), "$1…")
}

// StripCredentials takes user names and passwords out of the absolute URLs in any text.
func StripCredentials(text string) string {
	if !strings.Contains(text, "@") {
		return text
	}
	return credentials.ReplaceAllString(text, "$1")
}

// Anonymize returns a URL as it may be stored: with no user name or password, and with a
// hash for its query, so that URLs which differ there still do. Applied again, it changes nothing.
func Anonymize(ref string) string {
	if IsData(ref) {
		return StripCredentials(ref)
	}
	ref, rest, _ := strings.Cut(StripCredentials(ref), "?")
	query, fragment, hasFragment := strings.Cut(rest, "#")
	if query != "" && !hashedQuery.MatchString(query) {
		query = "redacted-" + digest(query)
	}
	if query != "" {
		ref += "?" + query
	}
	if hasFragment {
		ref += "#" + fragment
	}
	return ref
}

// Shorten cuts text that is longer than some bytes, and marks the cut.
func Shorten(text string, length int) string {
	if len(text) > length {
		return strings.ToValidUTF8(text[:length], "") + "…"
	}
	return text
}

// IsData reports whether ref is a data: URL.
func IsData(ref string) bool {
	ref = strings.TrimSpace(ref)
	return strings.EqualFold(ref[:min(len(ref), len("data:"))], "data:")
}

// digest is a short name for any text.
func digest(text string) string { return fmt.Sprintf("%.8x", sha256.Sum256([]byte(text))) }
