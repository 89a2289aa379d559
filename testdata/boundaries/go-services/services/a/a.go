package a

import (
	"x/b/db"     // want: service-import
	"x/pkg/util" // want: tunnel-import
)
