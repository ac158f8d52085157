// Package vrml reads VRML 1.0 and VRML97.
package vrml

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/zstar-go/zstar/runtime/format/internal/build"
	"github.com/zstar-go/zstar/runtime/format/internal/load"
	"github.com/zstar-go/zstar/runtime/scene"
)

// world draws a file and those that it refers to into one model.
type world struct {
	job   *load.Job
	model *build.Model
	// at is where the nodes that are being visited stand.
	at anchor
	// nodes counts the model's after its root, and named has the names that they have taken.
	nodes int
	named map[string]bool
	animation
	// err is the first failure. Once it is set, no node resolves, and fields that
	// are wrong read as their defaults.
	err                     error
	parsed, depth, defining int

	documents   map[string]opened
	instances   map[use]*instance
	appearances map[use]appearance
	pictures    map[*value]picture
	grey        map[*scene.Texture]bool
	pieces      map[geometry]*scene.Mesh
	pieces1     map[geometry1]*scene.Mesh
	solids      map[solid]*scene.Mesh
	palettes    map[*node]colors
	skipped     map[string]bool
}

type opened struct {
	doc *document
	err error
}

func (w *world) tooDeep() error { return fmt.Errorf("%w, or a cycle of nodes", w.job.TooDeep()) }

// Read reads a file of either version.
func Read(job *load.Job, f load.File) (*scene.Mesh, error) {
	w := &world{
		job: job, model: build.NewModel(job), at: anchor{node: -1, world: mgl64.Ident4()},
		documents: map[string]opened{}, instances: map[use]*instance{}, appearances: map[use]appearance{},
		pictures: map[*value]picture{}, grey: map[*scene.Texture]bool{}, pieces: map[geometry]*scene.Mesh{},
		pieces1: map[geometry1]*scene.Mesh{}, solids: map[solid]*scene.Mesh{}, palettes: map[*node]colors{},
		skipped: map[string]bool{}, named: map[string]bool{}, animation: animation{bySensor: map[use]*timer{}},
	}
	doc, err := w.parse(f)
	if err != nil {
		return nil, err
	}
	w.documents[f.Name] = opened{doc: doc}
	w.at.node = w.model.AddNode("0", -1, unmoved)
	w.draw(doc, newState(mgl64.Ident4()))
	if w.addClips(); w.err != nil {
		return nil, w.err
	}
	m, err := w.model.Mesh()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", f.Name, err)
	}
	if len(m.Model.Nodes) == 1 && len(m.Model.Clips) == 0 {
		m.Model = nil
	}
	return m, nil
}

// draw visits a document's nodes. VRML97 takes only the matrix from the state.
func (w *world) draw(doc *document, s state) {
	doc.drawing = true
	for _, n := range doc.roots {
		if doc.vrml1 {
			w.visit1(n, &s)
		} else {
			w.visit(w.resolve(n, nil), s.matrix)
		}
	}
	doc.drawing = false
}

// fail notes err, if it is the first, and reports whether there has been any.
func (w *world) fail(n *node, err error) bool {
	if err != nil && w.err == nil {
		w.err = n.place().Wrap(err)
	}
	return w.err != nil
}

// enter counts a level of nesting. If it succeeds, leave must follow.
func (w *world) enter(n *node) bool {
	if w.depth >= w.job.Limits.Nesting {
		w.fail(n, w.tooDeep())
	}
	if w.err == nil {
		w.depth++
	}
	return w.err == nil
}

func (w *world) leave() { w.depth-- }

// unseen are the nodes of both versions that are nothing to look at.
var unseen = wordSet(`AudioClip ColorInterpolator CoordinateInterpolator CylinderSensor DirectionalLight FontStyle
	Info NavigationInfo NormalInterpolator OrientationInterpolator OrthographicCamera PerspectiveCamera PlaneSensor
	PointLight PositionInterpolator ProximitySensor ScalarInterpolator Script Sound SphereSensor SpotLight TimeSensor
	TouchSensor Viewpoint VisibilitySensor WorldInfo
	Appearance Color Coordinate ImageTexture Material Normal PixelTexture TextureCoordinate TextureTransform`)

func wordSet(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

// skip passes over a node that cannot be drawn, or not where it stands.
func (w *world) skip(n *node) {
	if n != nil && !unseen[n.kind] && !w.skipped[n.kind] {
		w.skipped[n.kind] = true
		w.job.Warn(n.place(), "%s nodes are not drawn", load.Quote(n.kind))
	}
}

// reference mends the Windows paths that tools write as URLs.
func reference(url string) string { return strings.ReplaceAll(strings.TrimSpace(url), `\`, "/") }

// tryURLs calls try with each of a field's URLs until one works, and warns if
// none does. They are relative to the file that they are written in.
func (w *world) tryURLs(u use, field, what string, try func(from *document, url string) error) {
	v, owner := u.get(field)
	if v == nil {
		return
	}
	var first error
	for _, url := range v.words {
		if w.fail(u.node, w.job.Work(32+len(url)/4)) {
			return
		}
		if url = reference(url); url == "" {
			continue
		}
		err := try(owner.doc, url)
		if err == nil {
			return
		}
		if what != "texture" && w.job.Fatal(err) {
			w.fail(u.node, err)
		}
		first = cmp.Or(first, fmt.Errorf("%s %s: %w", what, load.Quote(url), err))
	}
	if first != nil {
		w.job.Warn(u.place(), "%v", first)
	}
}

func (w *world) open(from *document, ref string) (*document, error) {
	if ref == "" {
		return from, nil
	}
	f, err := w.job.Open(from.file, ref)
	if err != nil {
		return nil, err
	}
	o, ok := w.documents[f.Name]
	if !ok {
		if f.Data, o.err = w.job.Unpack(f.Data); o.err == nil {
			f.Data = load.Text(f.Data)
			o.doc, o.err = w.parse(f)
		}
		w.documents[f.Name] = o
	}
	return o.doc, o.err
}

func (w *world) inline(u use, field string, s state) {
	w.tryURLs(u, field, "inlined file", func(from *document, url string) error {
		doc, err := w.open(from, url)
		if err != nil {
			return err
		}
		if doc.drawing {
			w.fail(u.node, errors.New("a cycle: the file inlines itself"))
		} else {
			w.draw(doc, s)
		}
		return nil
	})
}
