package rules

// A Place is where a file stands. Layers and units are independent: a file can
// be in both. The zero Place is undeclared.
type Place struct {
	Layer *Layer
	Unit  *Unit
	// Shared code has no Layer. It has a Unit only where it lies inside an
	// inferred one, whose code it may then use.
	Shared bool
	// Inferred is set when the policy does not say that the code is shared.
	Inferred bool
}

// A Unit is an app or a service.
type Unit struct {
	Name     string
	Dir      string
	Service  bool
	Inferred bool
}

// String returns "app web" or "service billing".
func (u *Unit) String() string {
	if u.Service {
		return "service " + u.Name
	}
	return "app " + u.Name
}

// String names the place as a message would.
func (p Place) String() string {
	switch {
	case p.Shared:
		return "shared code"
	case p.Layer != nil:
		return "layer " + p.Layer.Name
	case p.Unit != nil:
		return p.Unit.String()
	}
	return "undeclared code"
}

// Declared reports whether the policy gives the file any place.
func (p Place) Declared() bool { return p != Place{} }

// BarredByLayer reports whether layers keep code at p from importing code at other.
func (p Place) BarredByLayer(other Place) bool {
	return other.Layer != nil && (p.Shared || p.Layer != nil && other.Layer.Rank < p.Layer.Rank)
}

// BarredByUnit reports whether units keep code at p from importing code at other.
func (p Place) BarredByUnit(other Place) bool {
	switch {
	case other.Unit == nil || other.Unit == p.Unit || other.Shared || !p.Declared():
		return false
	case p.Layer == nil || other.Layer == nil:
		return true
	}
	// Both are in layers, and a declared order outweighs a guess at units.
	return p.Unit != nil && (!other.Unit.Inferred || p.Layer.Inferred || p.Layer.Rank >= other.Layer.Rank)
}

// Barred reports whether code at p may not import code at other, exceptions aside.
func (p Place) Barred(other Place) bool {
	return p.BarredByLayer(other) || p.BarredByUnit(other)
}
