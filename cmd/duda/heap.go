package main

import (
	"os"
	"runtime"
	"runtime/debug"
)

// firstCollection is the size up to which the heap grows without being collected.
const firstCollection = 96 << 20

// deferCollection spares a short run the collections of a small heap. After the
// first one, the collector goes back to its usual pace.
func deferCollection() {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	const smallestGoal = 4 << 20 // the runtime's, at 100 percent
	usual := debug.SetGCPercent(100 * firstCollection / smallestGoal)
	runtime.AddCleanup(new([64]byte), func(percent int) { debug.SetGCPercent(percent) }, usual)
}
