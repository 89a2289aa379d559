package tenant

import "example.com/shop/shared"

func Fee() int { return shared.Fees[shared.Currency] }
