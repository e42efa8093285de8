// Package must panics on errors that only a bug can cause, and in tests on those that need no words.
package must

// Do panics if there is an error.
func Do(err error) {
	if err != nil {
		panic(err)
	}
}

// Get returns the value, or panics if there is an error.
func Get[T any](value T, err error) T {
	Do(err)
	return value
}
