package recipe

// Groups lists everything that is generated, in the order in which it is made.
func Groups() []Group {
	return []Group{}
}
