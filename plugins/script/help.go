package script

// Function describes one of z's functions that is not a message.
type Function struct {
	// Name starts with "z.", and Params is a list such as "x, [y]".
	Name, Params string
	// Help is a sentence or two that start with a verb.
	Help string
}

// Functions lists them, without running any code.
func Functions() []Function {
	z := newNamespace("z")
	new(scope).defineFunctions(z)
	return z.defined
}
