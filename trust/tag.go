// Package trust decides whether code may be transplanted to another layer, and
// how. Everything here is a pure function of evidence gathered elsewhere.
package trust

// A Tag says what an import means for the layer that is to receive the code.
type Tag string

// The tags.
const (
	Shared       Tag = "SHARED"
	Unverifiable Tag = "UNVERIFIABLE"
	UpperOnly    Tag = "UPPER-ONLY"
	Rebuild      Tag = "REBUILD"
	NeedsAdapter Tag = "NEEDS-ADAPTER"
)

// Import is the evidence about one import.
type Import struct {
	// Unknown is set if it is computed, unresolved or chosen at run time.
	Unknown bool
	// Forbidden is set if the target may not import it, or something it reaches.
	Forbidden bool
	// Privileged is set if it is deny-listed, is data or state, or uses an upper-only name.
	Privileged bool
	// Foundation is set if the source extends, decorates with, embeds or
	// re-exports it, or imports it for effect.
	Foundation bool
}

// Tag returns the tag. Doubt comes first, as nothing else is certain then.
func (i Import) Tag() Tag {
	switch {
	case i.Unknown:
		return Unverifiable
	case !i.Forbidden:
		return Shared
	case i.Privileged:
		return UpperOnly
	case i.Foundation:
		return Rebuild
	}
	return NeedsAdapter
}
