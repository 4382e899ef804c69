// Package number reads, writes and works out numbers as Lua 5.1 does through C's library.
package number

import (
	"errors"
	"math"
	"strconv"
	"strings"
)

// spaces are what C's isspace takes.
const spaces = " \t\n\v\f\r"

// Parse reads a whole text as a decimal or hexadecimal number, with any spaces around it.
func Parse(text string) (float64, bool) {
	text = strings.Trim(text, spaces)
	digits, sign := cutSign(text)
	if strings.EqualFold(digits, "nan") {
		return math.Copysign(math.NaN(), sign), true
	}
	if hasHexPrefix(digits) && !strings.ContainsAny(digits, "pP") {
		text += "p0" // which Go insists on
	}
	n, err := strconv.ParseFloat(text, 64)
	return n, (err == nil || errors.Is(err, strconv.ErrRange)) && !strings.Contains(text, "_")
}

// ParseBase reads a whole number as C's strtoul does, so a negative one wraps around.
func ParseBase(text string, base int) (float64, bool) {
	digits, sign := cutSign(strings.Trim(text, spaces))
	if base == 16 && hasHexPrefix(digits) {
		digits = digits[2:]
	}
	n, err := strconv.ParseUint(digits, base, 64)
	if sign < 0 && err == nil {
		n = -n
	}
	return float64(n), err == nil || errors.Is(err, strconv.ErrRange)
}

func cutSign(text string) (rest string, sign float64) {
	if rest, negative := strings.CutPrefix(text, "-"); negative {
		return rest, -1
	}
	return strings.TrimPrefix(text, "+"), 1
}

func hasHexPrefix(text string) bool { return len(text) >= 2 && strings.EqualFold(text[:2], "0x") }

// Format writes a number as C's "%.14g" does.
func Format(n float64) string {
	switch {
	case math.IsInf(n, 1):
		return "inf"
	case math.IsInf(n, -1):
		return "-inf"
	case math.IsNaN(n) && math.Signbit(n):
		return "-nan"
	case math.IsNaN(n):
		return "nan"
	}
	return strconv.FormatFloat(n, 'g', 14, 64)
}

// Integer drops a fraction. What does not fit gives the least integer, as in C on
// amd64; Go leaves that to the processor.
func Integer(n float64) int64 {
	if math.Abs(n) < 1<<63 {
		return int64(n)
	}
	return math.MinInt64
}
