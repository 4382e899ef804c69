package console

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Variable is a named value that is shown by typing its name, and set by typing
// a value after that.
type Variable struct {
	Name, Usage, Help string
	Get               func() string
	// Set leaves the value as it was if it returns an error.
	Set func(string) error
	// Options, if any, are offered for completion.
	Options []string
	// Default is filled in by Define, from the value at that time.
	Default string
	// Saved marks a setting that is kept from one run to the next.
	Saved bool
}

// Define registers variables, which only the host may see or set.
func (c *Console) Define(variables ...Variable) {
	for _, v := range variables {
		v.Default = v.Get()
		c.Add(Command{
			Name: v.Name, Usage: "[" + v.Usage + "]", Help: v.Help,
			Complete: func() []string { return v.Options },
			Run: func(call *Call) error {
				if len(call.Args) == 0 {
					call.Printf("%s is %s", v.Name, Quote(v.Get()))
					return nil
				}
				return c.Set(v.Name, call.Text())
			},
		})
		c.variables[v.Name] = v
	}
}

// Variable returns a variable by name.
func (c *Console) Variable(name string) (Variable, bool) {
	v, ok := c.variables[name]
	return v, ok
}

// Variables lists the variables, sorted by name.
func (c *Console) Variables() []Variable {
	return slices.SortedFunc(maps.Values(c.variables), func(a, b Variable) int { return strings.Compare(a.Name, b.Name) })
}

// Set gives a variable a value, as typing it would.
func (c *Console) Set(name, value string) error {
	v, ok := c.variables[name]
	if !ok {
		return c.unknown(name)
	}
	before := v.Get()
	if err := v.Set(value); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	if c.Changed != nil && v.Get() != before {
		c.Changed(v)
	}
	return nil
}

// Save returns the variable marked as a setting to keep.
func (v Variable) Save() Variable {
	v.Saved = true
	return v
}

// Then returns the variable with apply called after each successful Set.
func (v Variable) Then(apply func()) Variable {
	set := v.Set
	v.Set = func(text string) error {
		err := set(text)
		if err == nil {
			apply()
		}
		return err
	}
	return v
}

func bind[T any](name, usage, help string, value *T, format func(T) string, parse func(string) (T, error)) Variable {
	return Variable{
		Name: name, Usage: usage, Help: help,
		Get: func() string { return format(*value) },
		Set: func(text string) error {
			parsed, err := parse(text)
			if err == nil {
				*value = parsed
			}
			return err
		},
	}
}

// Bool binds a switch, which shows as 0 or 1.
func Bool(name, help string, value *bool) Variable {
	return bind(name, "0|1", help, value, func(on bool) string {
		if on {
			return "1"
		}
		return "0"
	}, parseBool)
}

// Int binds a whole number from low to high.
func Int(name, help string, value *int, low, high int) Variable {
	return bind(name, fmt.Sprintf("%d..%d", low, high), help, value, strconv.Itoa,
		func(text string) (int, error) { return parseInt(text, low, high) })
}

// Float binds a number from low to high. It also takes a percentage.
func Float(name, help string, value *float32, low, high float32) Variable {
	return bind(name, fmt.Sprintf("%g..%g", low, high), help, value,
		func(n float32) string { return strconv.FormatFloat(float64(n), 'f', -1, 32) },
		func(text string) (float32, error) { return parseFloat(text, low, high) })
}

// Duration binds a time up to high. A bare number counts milliseconds.
func Duration(name, help string, value *time.Duration, high time.Duration) Variable {
	return bind(name, "MILLISECONDS", help, value, time.Duration.String,
		func(text string) (time.Duration, error) { return parseDuration(text, time.Millisecond, high) })
}

// Text binds one line of at most limit characters.
func Text(name, help string, value *string, limit int) Variable {
	return bind(name, "TEXT", help, value, Clean,
		func(text string) (string, error) { return Shorten(text, limit), nil })
}

// Choice binds an enumeration whose values, counting from 0, are the options.
func Choice[T ~int | ~uint8](name, help string, value *T, options ...string) Variable {
	v := bind(name, strings.Join(options, "|"), help, value,
		func(i T) string { return options[i] },
		func(text string) (T, error) {
			if i := slices.Index(options, strings.ToLower(text)); i >= 0 {
				return T(i), nil
			}
			return 0, fmt.Errorf("%q is not one of %s", text, strings.Join(options, ", "))
		})
	v.Options = options
	return v
}

func parseBool(text string) (bool, error) {
	switch strings.ToLower(text) {
	case "1", "on", "true", "yes":
		return true, nil
	case "0", "off", "false", "no":
		return false, nil
	}
	return false, fmt.Errorf("%q is neither 0 nor 1", text)
}

func parseInt(text string, low, high int) (int, error) {
	n, err := strconv.Atoi(text)
	if err != nil || n < low || n > high {
		return 0, fmt.Errorf("%q is not a whole number from %d to %d", text, low, high)
	}
	return n, nil
}

func parseFloat(text string, low, high float32) (float32, error) {
	digits, percent := strings.CutSuffix(text, "%")
	n, err := strconv.ParseFloat(digits, 64)
	if percent {
		n /= 100
	}
	if inRange := float32(n) >= low && float32(n) <= high; err != nil || !inRange {
		return 0, fmt.Errorf("%q is not a number from %g to %g", text, low, high)
	}
	return float32(n), nil
}

// parseDuration reads "1.5s" or "30ms", or a bare number of units.
func parseDuration(text string, unit, high time.Duration) (time.Duration, error) {
	d, err := time.ParseDuration(text)
	if n, notBare := strconv.ParseFloat(text, 64); notBare == nil && n >= 0 && n <= float64(high)/float64(unit) {
		d, err = time.Duration(n*float64(unit)), nil
	}
	if err != nil || d < 0 || d > high {
		return 0, fmt.Errorf("%q is not a time from 0 to %v", text, high)
	}
	return d, nil
}
