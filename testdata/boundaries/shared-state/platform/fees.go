package platform

import "example.com/shop/shared"

func Load() { shared.Fees[shared.Currency] = 4 }
