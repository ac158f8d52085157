package guest

// Opaque holds a Link without naming its type. sdk.Host is defined as one, which keeps the
// link's fields out of the type information that plugins are checked against.
type Opaque struct{ link any }

// Opaque returns a holder of l.
func (l *Link) Opaque() *Opaque { return &Opaque{l} }

// Link returns the link that o holds.
func (o *Opaque) Link() *Link { return o.link.(*Link) }
