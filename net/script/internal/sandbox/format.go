package sandbox

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"footfall/net/script/internal/sandbox/internal/number"
)

// directive is one of a format's, as in "%-8.2f".
type directive struct {
	flags string
	// precision is -1 where there is none.
	width, precision int
	verb             byte
}

func (b *Box) format(a Args) int {
	var out strings.Builder
	for rest, n := a.CheckString(1), 2; ; {
		plain, after, more := strings.Cut(rest, "%")
		out.WriteString(plain)
		if !more {
			return b.giveString(a, out.String())
		}
		if strings.HasPrefix(after, "%") {
			out.WriteByte('%')
			rest = after[1:]
			continue
		}
		var d directive
		rest = d.read(a, after)
		a.CheckAny(n)
		out.WriteString(d.write(a, n))
		checkSize(a, out.Len())
		b.Charge(2)
		n++
	}
}

// read takes a directive from the text after a "%", and returns the rest.
func (d *directive) read(a Args, text string) string {
	rest := strings.TrimLeft(text, "-+ #0")
	d.flags, d.precision = text[:len(text)-len(rest)], -1
	digits := func() int {
		count := len(rest) - len(strings.TrimLeft(rest, "0123456789"))
		if count > 2 {
			a.RaiseError("invalid format (width or precision too long)")
		}
		n, _ := strconv.Atoi(rest[:count]) // None are 0.
		rest = rest[count:]
		return n
	}
	d.width = digits()
	if strings.HasPrefix(rest, ".") {
		rest = rest[1:]
		d.precision = digits()
	}
	if len(d.flags) > 5 {
		a.RaiseError("invalid format (repeated flags)")
	}
	if rest == "" {
		a.RaiseError("invalid option '%%' to 'format'")
	}
	d.verb = rest[0]
	return rest[1:]
}

func (d directive) has(flag string) bool { return strings.Contains(d.flags, flag) }

// write formats an argument.
func (d directive) write(a Args, n int) string {
	switch d.verb {
	case 'd', 'i', 'u', 'o', 'x', 'X':
		return d.integer(a.float(n))
	case 'e', 'E', 'f', 'g', 'G':
		return d.fraction(a.float(n))
	case 'c':
		text, _, _ := strings.Cut(d.pad("", string([]byte{byte(a.CheckInt(n))}), false), "\x00")
		return text
	case 'q':
		return `"` + strings.NewReplacer(`"`, `\"`, `\`, `\\`, "\n", "\\\n", "\r", `\r`, "\x00", `\000`).Replace(a.CheckString(n)) + `"`
	case 's':
		if a.Get(n).Type() == lua.LTUserData { // The game's own values pass for text, as they do with "..".
			a.Replace(n, a.ToStringMeta(a.Get(n)))
		}
		return d.text(a.CheckString(n))
	}
	a.RaiseError("invalid option '%%%c' to 'format'", d.verb)
	return ""
}

func (d directive) text(text string) string {
	const copiedWhole = 100 // Lua gives shorter ones to C, for which a zero ends them.
	if d.precision < 0 && len(text) >= copiedWhole {
		return text
	}
	text, _, _ = strings.Cut(text, "\x00")
	if d.precision >= 0 {
		text = text[:min(len(text), d.precision)]
	}
	return d.pad("", text, false)
}

func (d directive) integer(x float64) string {
	n, base, prefix := uint64(number.Integer(x)), 10, ""
	switch signed := d.verb == 'd' || d.verb == 'i'; {
	case signed:
		prefix = d.sign(int64(n) < 0)
		n = min(n, -n)
	case x >= 1<<64:
		n = 0
	case x >= 1<<63:
		n = uint64(x)
	}
	switch d.verb {
	case 'o':
		base = 8
	case 'x', 'X':
		base = 16
	}
	digits := strings.TrimPrefix(strconv.FormatUint(n, base), "0")
	least := d.precision
	if least < 0 {
		least = 1
	}
	if d.has("#") && base == 8 {
		least = max(least, len(digits)+1)
	} else if d.has("#") && base == 16 && n != 0 {
		prefix = "0x"
	}
	return d.pad(prefix, strings.Repeat("0", max(least-len(digits), 0))+digits, d.precision < 0)
}

func (d directive) fraction(x float64) string {
	sign, size := d.sign(math.Signbit(x)), math.Abs(x)
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return d.pad(sign, number.Format(size), false)
	}
	precision, layout := d.precision, "%.*"
	if precision < 0 {
		precision = 6
	}
	if d.has("#") {
		layout = "%#.*"
	}
	return d.pad(sign, fmt.Sprintf(layout+strings.ToLower(string(d.verb)), precision, size), true)
}

func (d directive) sign(negative bool) string {
	switch {
	case negative:
		return "-"
	case d.has("+"):
		return "+"
	case d.has(" "):
		return " "
	}
	return ""
}

// pad fills the width with spaces, or with zeros after the prefix if the flags and the value allow.
func (d directive) pad(prefix, body string, allowZeros bool) string {
	if d.verb == 'X' || d.verb == 'E' || d.verb == 'G' {
		prefix, body = strings.ToUpper(prefix), strings.ToUpper(body)
	}
	switch gap := max(d.width-len(prefix)-len(body), 0); {
	case d.has("-"):
		return prefix + body + strings.Repeat(" ", gap)
	case d.has("0") && allowZeros:
		return prefix + strings.Repeat("0", gap) + body
	default:
		return strings.Repeat(" ", gap) + prefix + body
	}
}
