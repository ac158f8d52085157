// Package load holds what all readers share while one mesh loads: its limits,
// its warnings, and the files and pictures that it refers to.
package load

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/zstar-go/zstar/runtime/asset/budget"
	"github.com/zstar-go/zstar/runtime/scene"
)

const (
	maxWarnings = 50
	// workPerElement is the work allowed for each element that a mesh may have.
	workPerElement = 12
	// bytesPerStep is about the memory that a step of work takes, and bytesPerElement that
	// of a vertex or a triangle while its mesh is built.
	bytesPerStep, bytesPerElement = 16, 100
)

// Job is the loading of one mesh. It is for one goroutine.
type Job struct {
	Limits scene.Limits

	ctx      context.Context
	maxBytes int64
	// unpacked counts against maxBytes. input is the size of all files, which
	// earns a large file the right to more nodes and work.
	unpacked, input atomic.Int64
	nodes, work     int64
	textureBytes    int64
	// elements is the most that Fit has taken memory for.
	elements int

	mu    sync.Mutex
	files map[reference]func() (File, error)

	textures map[textureKey]textureResult

	warnings []string
	warned   map[string]bool
}

// NewJob returns a job that ends when ctx does.
func NewJob(ctx context.Context, limits scene.Limits, maxBytes int64) *Job {
	return &Job{
		Limits: limits, ctx: ctx, maxBytes: maxBytes,
		files: map[reference]func() (File, error){}, textures: map[textureKey]textureResult{}, warned: map[string]bool{},
	}
}

// Warn notes a problem at a place, unless the same was said of another place.
func (j *Job) Warn(place any, format string, args ...any) {
	if len(j.warnings) > maxWarnings {
		return
	}
	text := fmt.Sprintf(format, args...)
	if j.warned[text] {
		return
	}
	j.warned[text] = true
	if len(j.warnings) == maxWarnings {
		text = "further warnings are left out"
	}
	j.warnings = append(j.warnings, fmt.Sprintf("%v: %s", place, text))
}

// Warnings returns what Warn noted.
func (j *Job) Warnings() []string { return j.warnings }

// Context ends when the job is cancelled.
func (j *Job) Context() context.Context { return j.ctx }

// Err is not nil once the job has been cancelled.
func (j *Job) Err() error { return j.ctx.Err() }

// Node counts one use of a node. A few bytes can ask for any number of them.
func (j *Job) Node() error {
	if j.nodes++; j.nodes > int64(j.Limits.Objects)+min(j.input.Load()/8, 4*int64(j.Limits.Objects)) {
		return Limit("%d nodes, counting each use", j.Limits.Objects)
	}
	return j.Work(1)
}

// Work counts n steps, each about the cost of reading a number, and notices
// cancellation. It bounds the time spent on what yields no triangles.
func (j *Job) Work(n int) error {
	before := j.work
	j.work += int64(n)
	if before>>12 == j.work>>12 {
		return nil
	}
	if allowed := workPerElement * int64(j.Limits.MeshElements); j.work > allowed+4*j.input.Load() {
		return Limit("%d steps of work: the geometry is too tangled or too often repeated", allowed)
	}
	return cmp.Or(j.Err(), budget.Take(j.ctx, bytesPerStep<<12*(j.work>>12-before>>12)))
}

// Fit refuses a number of vertices, triangles, lines or points that no mesh may have.
// For any other it waits until there is memory.
func (j *Job) Fit(n int, what string) error {
	if n > j.Limits.MeshElements {
		return Limit("%d %s in a mesh", j.Limits.MeshElements, what)
	}
	if more := n - j.elements; more > 1<<12 {
		j.elements = n
		return budget.Take(j.ctx, bytesPerElement*int64(more))
	}
	return nil
}

var errLimit = errors.New("more than the limit")

// TooDeep returns the error for nodes and files that nest past the limit.
func (j *Job) TooDeep() error { return Limit("%d levels of nesting", j.Limits.Nesting) }

// Limit returns the error for passing the limit that it describes.
func Limit(format string, args ...any) error {
	return fmt.Errorf("%w of %s", errLimit, fmt.Sprintf(format, args...))
}

// Fatal reports whether an error in a file that the mesh could do without must
// end the job all the same.
func (j *Job) Fatal(err error) bool { return errors.Is(err, errLimit) || j.Err() != nil }

// Place is a line of a file.
type Place struct {
	Name string
	Line int
}

func (p Place) String() string { return fmt.Sprintf("%s:%d", p.Name, p.Line) }

// Errorf returns an error at the place.
func (p Place) Errorf(format string, args ...any) error {
	return p.Wrap(fmt.Errorf(format, args...))
}

// Wrap gives err the place, unless it is nil or has one.
func (p Place) Wrap(err error) error {
	if err == nil {
		return nil
	}
	if _, ok := errors.AsType[placedError](err); ok {
		return err
	}
	return placedError{p, err}
}

type placedError struct {
	place Place
	cause error
}

func (e placedError) Error() string { return fmt.Sprintf("%v: %v", e.place, e.cause) }
func (e placedError) Unwrap() error { return e.cause }
