package util

import _ "x/b/db"
