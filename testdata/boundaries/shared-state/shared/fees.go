package shared

var Fees = map[string]int{} // want: shared-state

var Currency = "EUR"
