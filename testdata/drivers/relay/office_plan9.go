package relay

import _ "example.com/drivers/office"
