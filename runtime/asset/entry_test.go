package asset

import (
	"net/http"
	"testing"
	"time"
)

func TestAnOldDateCountsAsAge(t *testing.T) {
	now := time.Date(2020, 1, 1, 12, 0, 0, 0, time.UTC)
	for age, fresh := range map[time.Duration]bool{0: true, 30 * time.Second: true, 2 * time.Minute: false} {
		var e entry
		e.update(http.Header{"Cache-Control": {"max-age=60"}, "Date": {now.Add(-age).Format(http.TimeFormat)}}, now)
		if e.Expires.After(now) != fresh {
			t.Errorf("at the age of %v it expires at %v", age, e.Expires)
		}
	}
}
