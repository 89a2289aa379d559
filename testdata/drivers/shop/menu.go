package shop

import _ "example.com/drivers/relay"
