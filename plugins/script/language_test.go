package script_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestScopeLasts(t *testing.T) {
	r := newRig(t)
	r.run(`f := func() { return "old" }`, `g := func() { return f() + "!" }`, `f := func() { return "new" }`)
	r.wantValue("g()", "new!")
	r.run(`even := func(n) { return n == 0 || odd(n-1) }; odd := func(n) { return n != 0 && even(n-1) }`)
	r.wantValue("even(10)", "true")
	r.run(`counter := func() { n := 0; return func() { n++; return n } }`, `a := counter(); b := counter()`, `a(); a()`)
	r.wantValue("[a(), b()]", "[3, 1]")
	r.run(`fs := []; for i := 0; i < 3; i++ { k := i; fs = append(fs, func() { return k }) }`)
	r.wantValue("[fs[0](), fs[2]()]", "[0, 2]")
	r.wantValue("x := 1; if true { x := 2 }; x;", "1")
	r.wantValue("func() { z := 4; len := 5; return z + len }()", "9")
	r.wantValue("x := x + 1")
	r.wantValue(`{b: [1.5, "s"], a: error(x), c: undefined}`, `{a: error: 2, b: [1.5, "s"], c: <undefined>}`)
	r.wantValue(`m := {c: 1, a: 2, d: 3, b: 4}; s := ""; for k, v in m { s += k + v; delete(m, "c") }; s`, "a2b4d3")

	r.run("lost := nothing", "lost", "late := 1 / 0")
	r.WantErrors("unresolved reference 'nothing'", "unresolved reference 'lost'", "division by zero")
	r.wantValue("is_undefined(late)", "true")
	var names []string
	r.Client.Do(func() { names = r.host.Globals() })
	if !slices.Contains(names, "counter") || slices.Contains(names, "lost") || slices.Contains(names, "k") {
		t.Errorf("the names for completion are %q", names)
	}
}

func TestCallsInTclsManner(t *testing.T) {
	r := newRig(t)
	r.run(`f := func(...args) { z.log(args) }; n := 5`)
	for line, want := range map[string]string{
		`f`:                        `[]`,
		"\uFEFF  f \t\r\n":         `[]`,
		`f -3 "big one"`:           `[-3, "big one"]`,
		"f\t0x10 .5 n # a comment": `[16, 0.5, "n"]`,
		`f [1 2] [0.1, 2] b"aGk="`: `[[1, 2], [0.1, 2], bytes("hi")]`,
		`f z.log(1) 1+1 ;n=9`:      `["z.log(1)", "1+1", ";n=9"]`,
		`f "\"); z.log(\""`:        `["\"); z.log(\""]`,
		`f (n)`:                    `[5]`,
		`f(n -3)`:                  `[2]`,
		`n -3`:                     `2`,
		`f == 1`:                   `false`,
	} {
		r.wantValue(line, want)
	}
	r.run(`f = func(a) { return a * 2 }`)
	r.wantValue("f 4", "8")
	r.run("f 1 2", `f "open`, "explod 1", "f := 7")
	r.WantErrors("want=1, got=2", "no closing quote", "explod is not a global function")
	r.wantValue("f", "7")
}

// list joins n copies of a pattern, each with its own number in place of #.
func list(n int, pattern, separator string) string {
	parts := make([]string, n)
	for i := range parts {
		parts[i] = strings.ReplaceAll(pattern, "#", fmt.Sprint(i))
	}
	return strings.Join(parts, separator)
}

func TestMistakesHaveTheirPlace(t *testing.T) {
	r := newRig(t)
	rep := strings.Repeat
	for i, c := range [][2]string{
		{"x := (1 +", "syntax error: expected operand"},
		{"x := \"\xff\"", "syntax error: illegal UTF-8"},
		{"nothing()", "unresolved reference 'nothing'"},
		{"x := 0; y := 1 / x", "division by zero"},
		{"func() { x := 1; return func() { return x % 0 } }()()", "division by zero"},
		{`x := 1 - "a"`, "invalid operation: int - string"},
		{`import("text").repeat("a", -1)`, "strings: negative Repeat count"},
		{`import("enum").map([1], 2)`, "not callable: int"},
		{"f := func(n) { return 1 + f(n) }; f(0)", "stack overflow"},
		{"f := func() { f(); f() }; f()", "stack overflow"},
		{"x := 3; x.y", "the value has no fields or elements"},
		{"z := 1", "z is predefined"},
		{"f := func() { z = 1 }", "z is predefined"},
		{"len += 1", "len is predefined"},
		{"z.fx.burst = 1", "z.fx cannot be changed"},
		{"a, b := 1, 2", "an assignment sets one variable"},
		{"f() := 1", "only a variable"},
		{"for a, b, c in [] {}", "a for-in loop has one or two"},
		{"for { func() { break }() }", "break is not in a loop"},
		{"func() { export 1 }", "export is not allowed"},

		{"func() { " + list(256, "v# := #", ";") + " }", "more than the limit of 255 local variables"},
		{"if true { " + list(300, "v# := #", ";") + " }", "more than the limit of 255 local variables"},
		{"func(" + list(256, "p#", ",") + ") {}", "more than the limit of 255 parameters"},
		{"len(" + list(256, "#", ",") + ")", "more than the limit of 255 arguments"},
		{"x := []; x" + rep("[0]", 256) + " = 1", "more than the limit of 255 indices"},
		{"func(" + list(128, "a#", ",") + ") { func(" + list(128, "b#", ",") + ") { func() { [" + list(128, "a#, b#", ",") + "] } } }",
			"more than the limit of 255 variables from outer"},
		{"x := {" + list(1100, "k#: 1", ",") + "}", "stack overflow"},
		{rep("(", 201) + "1" + rep(")", 201), "brackets nest deeper than the limit of 200"},
		{rep("[", 1_000_000), "brackets nest deeper"},
		{rep("!", 1_000_000), "more than the limit of 2000 operators"},
		{rep("1?1:", 250_000), "more than the limit of 2000 operators"},
		{rep("if a;b{}else ", 70_000), "more than the limit of 2000 operators"},
		{"z" + rep(".a", 20_000), "more than the limit of 2000 operators"},
		{"1" + rep("+1", 20_000), "more than the limit of 2000 operators"},
		{rep("func)){", 140_000), "syntax error"},
		{rep("if x y ", 140_000), "syntax error"},
	} {
		// Each has a file of its own, since errors that are alike are folded.
		name := fmt.Sprintf("s%d.tengo", i)
		r.write(name, "\uFEFF// A comment.\r\n\r\n"+c[0])
		r.Send("loadScript " + name)
		r.WantErrors(name + ":3: " + c[1])
	}
}

func TestLargeScripts(t *testing.T) {
	r := newRig(t)
	r.wantValue(strings.Repeat("(", 200)+"1"+strings.Repeat(")", 200), "1")
	r.wantValue("func() { "+list(255, "v# := #", ";")+"; return [v0, v254] }()", "[0, 254]")
	r.wantValue("func(...a) { return a[254] }("+list(255, "#", ",")+")", "254")
	// The jump is longer than 16 bits, and the array than the stack.
	for range 3 {
		r.wantValue("a := 0; if a == 0 { a = ["+list(40_000, "#", ",")+"] } else { a = [] }; [len(a), a[256], a[39999]]", "[40000, 256, 39999]")
	}
	r.run("a = [" + list(66_000, "#", ",") + "]")
	r.run(strings.Repeat(" ", 1<<20) + "1" + strings.Repeat(";", 1<<20))
	r.run("f := func() { return ["+list(40_000, "#", ",")+"] }", "g := func() { return ["+list(40_000, "#", ",")+"] }")
	r.WantErrors("limit of 65536 literals", "limit of 1 MiB", "limit of 65536 literals in the scope")
	r.wantValue("f()[39999]", "39999")
}

func TestCallersAreNamed(t *testing.T) {
	r := newRig(t)
	r.load("half := func(n) {\n  return 1 / n\n}\nbad := func() {\n  z.object(1)\n}\nz.on(\"go\", func(n) {\n  n == 0 ? half(n) : bad()\n})")
	r.Send("go 0\ngo 1")
	r.run("half 0")
	r.WantErrors("main.tengo:2: division by zero (called from main.tengo:8)",
		"main.tengo:5: object: takes 3 arguments (object, mesh, pose; format ii[nf), got 1 (called from main.tengo:8)",
		"main.tengo:2: division by zero")
}

func TestImports(t *testing.T) {
	r := newRig(t)
	r.write("lib/shapes.tengo", "\uFEFFsize := import(\"size\")\r\nexport {\r\n  make: func(n) { z.object(n, 1, [size / n]) }\r\n}\r\n")
	r.write("lib/size.tengo", "if true { export 12 }\nexport 0")
	r.load(`shapes := import("./lib/shapes.tengo"); shapes.make(import("lib/size") / 4); export 5`)
	r.Want("objects/3/pose", "[4,0,0,0,0,0]")
	r.wantValue(`import("./lib/size")`, "12")
	r.run("shapes.make(0)", "size")
	r.WantErrors("shapes.tengo:3: division by zero", "unresolved reference 'size'")

	r.write("a.tengo", `import("./b")`)
	r.write("b.tengo", "\n"+`import("./a.tengo")`)
	r.write("peek.tengo", "export shapes")
	r.run(`import("./a")`, `import("./peek")`, `import("./absent")`, `import("../outside")`, `import("os")`)
	r.WantErrors(`b.tengo:2: import "./a.tengo": a cycle: a.tengo imports b.tengo imports a.tengo`,
		"peek.tengo:1: unresolved reference 'shapes'", `import "./absent"`, `import "../outside"`, "no such module")
}

func TestStandardModules(t *testing.T) {
	r := newRig(t)
	r.run(`math := import("math"); text := import("text"); json := import("json"); fmt := import("fmt")`,
		`times := import("times"); enum := import("enum")`)
	r.wantValue(`[math.sqrt(9), text.to_upper("é"), json.decode("[2]"), import("hex").encode("a"), import("base64").encode("a")]`,
		`[3, "É", [2], "61", "YQ=="]`)
	r.wantValue(`enum.map([1, 2], func(i, v) { return v * 2 })`, "[2, 4]")
	r.wantValue(`fmt.print("a", 1); fmt.println("b"); fmt.printf("%03d\n100%%", 7)`, "a1b", "007", "100%")
	r.run("start := times.now()")
	r.Frames(30)
	r.wantValue("[times.time_string(start), times.since(start), times.until(start), z.now()]",
		`["2001-01-01 00:00:00 +0000 UTC", 500000000, -500000000, 0.5]`)
	r.wantValue("times.time_day(times.to_local(times.date(2020, 2, 29, 12, 0, 0, 0)))", "29")
	r.run("times.sleep(1)", "times.in_location", `times.date(1, 1, 1, 1, 1, 1, 1, "Europe/Rome")`, "math.sine(1)")
	r.WantErrors(`times has no "sleep"`, `times has no "in_location"`, "times.date: takes", "did you mean math.sin?")
}

func TestRandomNumbersRepeat(t *testing.T) {
	draw := func() []string {
		r := newRig(t)
		r.run(`rand := import("rand")`, `z.send("n", rand.int(), z.random(5, 6))`, `z.send("n", rand.int(), z.random(5, 6))`)
		return r.Sent()
	}
	if a, b := draw(), draw(); !slices.Equal(a, b) || len(a) != 2 || a[0] == a[1] || !strings.Contains(a[0], " 5.") {
		t.Errorf("two runs drew %q and %q", a, b)
	}
}
