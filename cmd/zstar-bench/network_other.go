//go:build !linux

package main

func measureLoss()     { skip("the lossy link", "it needs Linux") }
func measureGateways() { skip("gateways", "it needs Linux") }
