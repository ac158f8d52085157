package asset

import (
	"cmp"
	"net/http"
	"strconv"
	"strings"
	"time"
)

// entry is a cached response. On disk it is a line of JSON, then the content.
type entry struct {
	Zone         Zone      `json:"zone"`
	Sum          pin       `json:"sha256"`
	ETag         string    `json:"etag,omitempty"`
	LastModified string    `json:"lastModified,omitempty"`
	CacheControl string    `json:"cacheControl,omitempty"`
	Expires      time.Time `json:"expires,omitzero"`

	data []byte
}

// update takes validators and a lifetime from the header of a 200 or a 304, as
// RFC 9111 has a private cache do, and reports whether e may be stored. No
// lifetime is guessed: an author who saves a file must see the new one.
func (e *entry) update(h http.Header, now time.Time) bool {
	e.ETag = cmp.Or(h.Get("ETag"), e.ETag)
	e.LastModified = cmp.Or(h.Get("Last-Modified"), e.LastModified)
	e.CacheControl = cmp.Or(strings.Join(h.Values("Cache-Control"), ","), e.CacheControl)

	date, err := http.ParseTime(h.Get("Date"))
	if err != nil {
		date = now
	}
	// Times have whole seconds, so a file sent in the second that it changed
	// could change again under the same Last-Modified.
	if modified, err := http.ParseTime(e.LastModified); err != nil || date.Sub(modified) < time.Second {
		e.LastModified = ""
	}

	var lifetime time.Duration
	if expires, err := http.ParseTime(h.Get("Expires")); err == nil {
		lifetime = expires.Sub(date)
	}
	alwaysAsk := false
	for directive := range strings.SplitSeq(strings.ToLower(e.CacheControl), ",") {
		switch name, value, _ := strings.Cut(strings.TrimSpace(directive), "="); name {
		case "no-store":
			return false
		case "no-cache":
			alwaysAsk = true
		case "max-age":
			lifetime = seconds(value)
		}
	}
	e.Expires = time.Time{}
	// Date has whole seconds, so the second that it names is no age.
	if age := max(seconds(h.Get("Age")), now.Sub(date)-time.Second); !alwaysAsk && lifetime > age {
		e.Expires = now.Add(lifetime - age)
	}
	// All our requests have the same headers, so only "Vary: *" matters.
	return !strings.Contains(strings.Join(h.Values("Vary"), ","), "*")
}

// seconds reads a count of seconds: 0 if it is invalid, and at most 2³¹-1.
func seconds(text string) time.Duration {
	n, _ := strconv.ParseUint(strings.Trim(text, `"`), 10, 31)
	return time.Duration(n) * time.Second
}

// reusable reports whether keeping e could save a download.
func (e *entry) reusable(now time.Time) bool {
	return e.ETag != "" || e.LastModified != "" || now.Before(e.Expires)
}

// addConditions makes a request ask for content only if it differs from e.
func (e *entry) addConditions(h http.Header) {
	if e.ETag != "" {
		h.Set("If-None-Match", e.ETag)
	}
	if e.LastModified != "" {
		h.Set("If-Modified-Since", e.LastModified)
	}
}
