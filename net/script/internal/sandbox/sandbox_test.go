package sandbox

import (
	"io/fs"
	"os"
	"runtime"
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

func TestGotoKeepsCapturedLocalsApart(t *testing.T) {
	const text = `local sum, keep = 0, {}
		local function add(n) sum = sum + n end
		for i = 1, 4 do
			do local own = i; keep[i] = function() return own end; if i % 2 == 0 then goto continue end end
			local twice = 2 * i
			add(twice)
			::continue::
		end
		::again:: local turn = sum
		keep[#keep + 1] = function() return turn end
		add(1)
		if sum < 10 then goto again end
		for i, f in ipairs(keep) do keep[i] = f() end
		return table.concat(keep, " ")`
	if got, err := run(New(1), text); got != "1 2 3 4 8 9" || err != nil {
		t.Errorf("gave %q and %v", got, err)
	}
}

func TestAFarIndexTakesNoRoom(t *testing.T) {
	b := New(1)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	got, err := run(b, "local t = {} for i = 1, 100 do t[i * 500000] = true end return #t .. tostring(t[50000000])")
	runtime.ReadMemStats(&after)
	if used := after.TotalAlloc - before.TotalAlloc; got != "0true" || err != nil || used > 1<<20 {
		t.Errorf("gave %q and %v, and took %d bytes", got, err, used)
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
	const want = "_G _VERSION assert coroutine error getmetatable ipairs math next pairs pcall rawequal rawget rawset select " +
		"setmetatable string table tonumber tostring type unpack xpcall"
	if names != want || err != nil {
		t.Errorf("the globals are %s (%v)", names, err)
	}
}

func TestErrorsNameFileAndLine(t *testing.T) {
	for text, want := range map[string]string{
		"\nlocal = 1":                   "a.lua:2: syntax error near '='",
		"\n\nif x then\n":               "a.lua:3: syntax error at the end",
		"\nbreak":                       "a.lua:2: no loop to break",
		"\n\nreturn nil .. 'a'":         "a.lua:3: attempt to concatenate a nil value",
		"\ngoto gone":                   "a.lua:2: no visible label",
		"goto a; local x\n::a:: x = 1":  "a.lua:2: goto a on line 1 jumps into",
		"::a::\n::a::":                  "a.lua:2: label 'a' is already",
		"\nreturn 1e+x":                 "a.lua:2: malformed number",
		"function f()\nreturn ... end":  "a.lua:2: cannot use '...'",
		strings.Repeat("local a ", 251): "a.lua:1: a function may have at most",
		"\nunpack({}, 1, 1e9)":          "a.lua:2: too many results",
		"\n(''):find(('a*'):rep(9999))": "a.lua:2: pattern too complex",
		"\nos.exit(1)":                  "a.lua:2: attempt to index",
		"\nreturn ('x'):rep(1e12)":      "a.lua:2: a string may hold",
		"local s = 'x'\nfor i = 1, 60 do s = s .. s end":                  "a.lua:2: a string may hold",
		"local s = ('x'):rep(1e6)\ntable.concat({s, s})":                  "a.lua:2: a string may hold",
		"\nstring.format('%999999d', 1)":                                  "a.lua:2: invalid format",
		"local s = ('x'):rep(9999)\ns:gsub('.', s)":                       "a.lua:2: a string may hold",
		"local s = ('x'):rep(9999)\ns:gsub('.', function() return s end)": "a.lua:2: a string may hold",
		"return " + strings.Repeat("- ", 9999) + "a":                      "a.lua:1: something is nested",
		"error({})": "a.lua:",
	} {
		b := New(1)
		if _, err := run(b, text); err == nil || !strings.HasPrefix(err.Error(), want) || b.Runaway() {
			t.Errorf("%.99q gave %v, want %q", text, err, want)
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
		"table.insert({}, -1e15, 0)",
		"return ('a'):rep(40):find(('a*'):rep(40) .. 'b')",
		"local x = 1 while true do x = #'a' % x ^ x end",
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

func BenchmarkScripts(b *testing.B) {
	for name, text := range map[string]string{
		"arithmetic": "local s = 0 for i = 1, 1e5 do s = s + i * 2 % 7 + s / i end",
		"list":       "local t = {} for i = 1, 1000 do t[#t + 1] = {i, x = i} end for _, v in ipairs(t) do v.x = v[1] end",
		"long list":  "local t = {} for i = 1, 1e5 do t[#t + 1] = i end for i, v in ipairs(t) do t[i] = v + 1 end",
		"text":       "for i = 1, 1e4 do (('%d of '):format(i) .. i .. '!'):gsub('%d+', '<%0>') end",
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if _, err := run(New(1), text); err != nil {
					b.Fatal(err)
				}
			}
		})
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
	f.Add("return ('a(b)'):gsub('%f[%w](.-)%b()[^%]]*$', '%1'), ('%#-5.2x%q'):format(1, 2), tonumber('0x1p4')")
	f.Add("goto a; ::a:: return ('x'):rep(3) .. 1")
	f.Fuzz(func(t *testing.T, text string) {
		b := New(1)
		b.Charge(Budget - 10_000)
		if _, err := run(b, text); err != nil && !strings.HasPrefix(err.Error(), "a.lua:") {
			t.Errorf("the error %q does not name the file", err)
		}
	})
}
