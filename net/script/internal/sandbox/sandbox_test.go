package sandbox

import (
	"io/fs"
	"os"
	"strings"
	"testing"
)

func run(b *Box, text string) (string, error) {
	fn, err := b.Compile("a.lua", []byte(text))
	if err != nil {
		return "", err
	}
	result, err := b.Call(fn)
	return result.String(), err
}

func TestOrdinaryLuaWorks(t *testing.T) {
	for text, want := range map[string]string{
		"\ufefflocal a = 1\r\nreturn a .. 'b' .. 2":                                                         "1b2",
		"local t = setmetatable({}, {__concat = function() return {7} end}) return (t..1)[1]":               "7",
		"local function f() return 'a', 'b' end return select('#', f() .. f())":                             "1",
		"local n = 0 local function up() n = n + 1 end pcall(error, 'x') up() return n":                     "1",
		"local get pcall(function() local v = 5 get = function() return v end error() end) return get()":    "5",
		"return table.concat({select(2, pcall(function(...) return ... end, 1, 2))}, '+')":                  "1+2",
		"return select(2, pcall(error, {code = 3})).code":                                                   "3",
		"return select(2, xpcall(function() error('x', 0) end, function(e) return e..e end))":               "xx",
		"local f = coroutine.wrap(function(a) coroutine.yield(a + 1) return 9 end) return f(1) .. f()":      "29",
		"return (('a b'):gsub('%w', {a = 'x'})) .. (('ab'):gsub('(a)(b)', function(a, b) return b..a end))": "x bba",
		"return string.format('%05.1f %-3s|%d%%', 2.25, 'a', 7)":                                            "002.2 a  |7%",
		"local t = {3, 1, 2} table.sort(t) table.insert(t, 1, 0) return table.concat(t)":                    "0123",
		"for i = 1, 99 do local n = math.random(2, 3) assert(n == 2 or n == 3) end return 'ok'":             "ok",
	} {
		if got, err := run(New(1), text); got != want || err != nil {
			t.Errorf("%s\ngave %q and %v, want %q", text, got, err, want)
		}
	}
}

func TestAScriptIsUTF8OrMarkedUTF16(t *testing.T) {
	for _, text := range []string{"return'é'", "\xff\xfer\x00e\x00t\x00u\x00r\x00n\x00'\x00\xe9\x00'\x00"} {
		if got, err := run(New(1), text); got != "é" || err != nil {
			t.Errorf("%q gave %q and %v", text, got, err)
		}
	}
	if _, err := run(New(1), "return'\xe9'"); err == nil || !strings.Contains(err.Error(), ".lua: it is not valid text") {
		t.Errorf("Windows-1252 gave %v", err)
	}
}

func TestNothingLeadsOutside(t *testing.T) {
	names, err := run(New(1), "local all = {} for name in pairs(_G) do all[#all+1] = name end table.sort(all) return table.concat(all, ' ')")
	const want = "(joined) _G _VERSION assert coroutine error getmetatable ipairs math next pairs pcall rawequal rawget rawset select " +
		"setmetatable string table tonumber tostring type unpack xpcall"
	if names != want || err != nil {
		t.Errorf("the globals are %s (%v)", names, err)
	}
}

func TestErrorsNameFileAndLine(t *testing.T) {
	for text, want := range map[string]string{
		"\nlocal = 1":              "a.lua:2: syntax error near '='",
		"\n\nif x then\n":          "a.lua:3: syntax error at the end",
		"\nbreak":                  "a.lua:2: no loop to break",
		"\n\nreturn nil .. 'a'":    "a.lua:3: cannot perform concat",
		"\nos.exit(1)":             "a.lua:2: attempt to index",
		"\nreturn ('x'):rep(1e12)": "a.lua:2: a string may hold",
		"local s = 'x'\nfor i = 1, 60 do s = s .. s end":                  "a.lua:2: a string may hold",
		"local s = ('x'):rep(1e6)\ntable.concat({s, s})":                  "a.lua:2: a string may hold",
		"\nstring.format('%999999d', 1)":                                  "a.lua:2: invalid format",
		"local s = ('x'):rep(9999)\ns:gsub('.', s)":                       "a.lua:2: a string may hold",
		"local s = ('x'):rep(9999)\ns:gsub('.', function() return s end)": "a.lua:2: a string may hold",
		"return " + strings.Repeat("#", 9999) + "a":                       "a.lua: something is nested",
		"error({})": "a.lua:",
	} {
		b := New(1)
		if _, err := run(b, text); err == nil || !strings.HasPrefix(err.Error(), want) || b.Runaway() {
			t.Errorf("%q gave %v, want %q", text, err, want)
		}
	}
}

func TestRunawaysAreStopped(t *testing.T) {
	for _, text := range []string{
		"while true do end",
		"while true do pcall(function() while true do end end) end",
		"while true do xpcall(function() while true do end end, function() while true do end end) end",
		"while true do coroutine.resume(coroutine.create(function() while true do end end)) end",
		"coroutine.wrap(function() while true do end end)()",
		"local function f() return f() end f()",
		"local function f() return 1 + f() end f()",
		"local function f() pcall(f) pcall(f) end f()",
		"local function f() coroutine.wrap(f)() end f()",
		"local t = setmetatable({}, {__index = function(t, k) return t[k] + 1 end}) return t.x",
		"local s = '' while true do s = s .. 'x' end",
		"local t = {} while true do table.insert(t, 1, 0) end",
	} {
		b := New(1)
		b.Charge(Budget * 9 / 10) // to be quick
		if _, err := run(b, "\n"+text); err == nil || !b.Runaway() || !strings.HasPrefix(err.Error(), "a.lua:") {
			t.Errorf("%s gave %.200v", text, err)
		}
	}
}

func TestTheBudgetCountsInstructionsAndNotTime(t *testing.T) {
	count := func() string {
		b := New(1)
		if _, err := run(b, "n = 0 while true do n = n + math.random(9) end"); err == nil {
			t.Fatal("it ended")
		}
		return b.State.GetGlobal("n").String()
	}
	if first, second := count(), count(); first != second || first == "0" {
		t.Errorf("it got as far as %s, and then %s", first, second)
	}
}

func FuzzRun(f *testing.F) {
	examples := os.DirFS("../../examples")
	names, _ := fs.Glob(examples, "*.lua")
	for _, name := range names {
		text, _ := fs.ReadFile(examples, name)
		f.Add(string(text))
		f.Add(string(text[:len(text)/2]))
	}
	f.Add("goto a; ::a:: return ('x'):rep(3) .. 1")
	f.Fuzz(func(t *testing.T, text string) {
		b := New(1)
		b.Charge(Budget - 10_000)
		if _, err := run(b, text); err != nil && !strings.HasPrefix(err.Error(), "a.lua:") {
			t.Errorf("the error %q does not name the file", err)
		}
	})
}
