package b

import "x/pkg/util"
