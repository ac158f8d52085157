package lobby

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"

	"github.com/zstar-go/zstar/runtime/disk/safefile"
)

const (
	recentVersion = 1
	maxRecent     = 6
	maxRecentFile = 64 << 10
)

var errNewer = errors.New("it is from a newer zstar, and is left as it is")

// Recent is the path of the file that lists the servers which the user opened,
// newest first. With "", none is remembered.
type Recent string

type recentFile struct {
	Version int      `json:"version"`
	Servers []string `json:"servers"`
}

// Read returns the servers' URLs. A file that does not exist has none.
func (r Recent) Read() ([]string, error) {
	file, err := os.Open(string(r))
	if r == "" || errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxRecentFile))
	if err != nil {
		return nil, err
	}
	var content recentFile
	err = json.Unmarshal(bytes.TrimPrefix(data, []byte("\ufeff")), &content)
	switch {
	case content.Version > recentVersion:
		return nil, fmt.Errorf("%s: %w", r, errNewer)
	case err != nil:
		return nil, fmt.Errorf("%s is damaged, and will be replaced: %w", r, err)
	case content.Version != recentVersion:
		return nil, fmt.Errorf("%s has no version, and will be replaced", r)
	}
	servers := slices.DeleteFunc(content.Servers, func(url string) bool { return checkURL(url) != nil })
	return servers[:min(len(servers), maxRecent)], nil
}

// Add puts a server first. It ignores what is not a URL on a network.
func (r Recent) Add(url string) error {
	if r == "" || checkURL(url) != nil {
		return nil
	}
	err := safefile.Update(string(r), func() (io.WriterTo, error) {
		// Another zstar may have written the file since this one last looked.
		servers, err := r.Read()
		if errors.Is(err, errNewer) {
			return nil, err
		}
		servers = slices.DeleteFunc(servers, func(old string) bool { return label(old) == label(url) })
		servers = slices.Insert(servers[:min(len(servers), maxRecent-1)], 0, url)
		for i := range servers {
			servers[i] = withoutSecrets(servers[i])
		}
		data, err := json.MarshalIndent(recentFile{recentVersion, servers}, "", "  ")
		return bytes.NewReader(append(data, '\n')), err
	})
	if errors.Is(err, errNewer) {
		return nil
	}
	return err
}
