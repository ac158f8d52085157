package asset

import "testing"

func TestAbs(t *testing.T) {
	for name, want := range map[string]string{
		`a/b`: `C:\worlds\a\b`, `\a\b`: `C:\a\b`, `/a/../b`: `C:\b`, `c:a`: `C:\worlds\a`, `D:\a`: `D:\a`, `\\host\share\a`: `\\host\share\a`,
	} {
		if got := Abs(`C:\worlds`, name); got != want {
			t.Errorf("%s is %s, want %s", name, got, want)
		}
	}
}
