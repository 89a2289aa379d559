package main

import _ "example.com/drivers/shop"

func main() {}
