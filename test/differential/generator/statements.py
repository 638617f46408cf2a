"""Writes random statements, and programs of them that also compile as host C++.

They have no undefined behaviour by construction: arithmetic is unsigned, indices are taken
modulo the extent, loops are bounded, and a variable without an initialiser is offered to
expressions only where an assignment dominates them. The only side effect in an expression
is a call of next(), so operands are never unsequenced.
"""

import random
from dataclasses import dataclass, field, replace

DEVICE = "__host__ __device__"
PRELUDE = f"""\
#include <array>
#include <stdio.h>
#include <utility>

struct Pair {{ unsigned first, second; }};
struct Record {{ unsigned tag; unsigned items[4]; }};

{DEVICE} inline unsigned next(unsigned &state) {{
  state = state * 1664525u + 1013904223u;
  return state >> 8;
}}
{DEVICE} inline void bump(unsigned *place) {{ *place += 3; }}
"""
MAIN = """
int main() {
  unsigned (*const cases[])(unsigned, unsigned, int) = {%s};
  int number = 0;
  for (auto run : cases) {
    unsigned state = 1, hash = 0;
    for (int input = 0; input < 48; ++input) {
      const unsigned x = next(state), y = next(state);
      hash = hash * 65599 + run(x, y, input %% 6);
    }
    printf("case%%d %%u\\n", number++, hash);
    fflush(stdout);
  }
}
"""
ELEMENTS = ["unsigned"] * 4 + ["unsigned char", "signed char", "short", "unsigned long long"]
PARAMETERS = ["unsigned"] * 4 + ["int", "unsigned char", "short", "bool", "double", "long long",
                                 "const unsigned", "Pair", "const unsigned *", "unsigned &"]


@dataclass
class Array:
    name: str
    element: str
    extents: list
    is_plain: bool = True


@dataclass
class Scope:
    """What a statement may use, and the declarations at the head of its block."""

    parent: "Scope" = None
    values: list = field(default_factory=list)
    targets: list = field(default_factory=list)
    arrays: list = field(default_factory=list)
    jumps: list = field(default_factory=list)
    declarations: list = field(default_factory=list)

    def child(self, values=(), jumps=()):
        return Scope(self, self.values + list(values), list(self.targets), list(self.arrays),
                     self.jumps + list(jumps))

    def chain(self):
        """This scope and those around it, the outermost last."""
        return [self] + (self.parent.chain() if self.parent else [])


def braces(head, lines, tail=""):
    return [f"{head} {{".lstrip()] + ["  " + line for line in lines] + ["}" + tail]


def mix(value):
    return f"h = h * 65599 + unsigned({value});"


class Function:
    """One function and its helpers. Each statement method returns lines."""

    def __init__(self, rng, number, theme):
        self.rng, self.number = rng, number
        self.pick = rng.choice
        self.names = 0
        self.helpers = []
        control = [self.counted_loop] * 4 + [self.branch] * 2 + [
            self.while_loop, self.switch, self.shadow]
        common = [self.assign, self.observe, self.jump]
        scoping = [self.temporary] * 3 + [self.carried] * 2 + [self.guarded_array] * 2 + [
            self.first_pass, self.partial_struct, self.escape]
        indexing = [self.new_array, self.array_loop, self.array_loop, self.array_helper,
                    self.swap, self.choose_pointer, self.swap_pointers] + [self.update] * 4
        self.themed = {"scoping": scoping, "indexing": indexing, "mixed": indexing + scoping,
                       "calls": [self.call] * 2 + scoping[:4]}[theme]
        self.simple = common + self.themed
        self.compound = control + ([self.goto] * 3 if rng.random() < 0.25 else [])

    def chance(self, probability):
        return self.rng.random() < probability

    def name(self, stem):
        self.names += 1
        return f"{stem}{self.names}"

    def text(self):
        scope = Scope(values=["x", "y", "h"], targets=["x"])
        body = self.block(scope, 3, 4)
        function = braces(f"{DEVICE} unsigned case{self.number}(unsigned x, unsigned y, int n)",
                          ["unsigned h = 7, s = y;"] + body + ["return h + s;"])
        return "\n".join([f"// case{self.number}"] + self.helpers + function) + "\n"

    def short_body(self):
        """A few statements, at least one of them on the theme: nvcc's time grows with them."""
        scope = Scope(values=["x", "y", "h"], targets=["x"])
        lines = self.pick(self.themed)(scope)
        return ["unsigned s = y;", *self.block(scope, 1, 1, lines), "h += s;"]

    # Expressions

    def value(self, scope, depth=2):
        if depth and scope.arrays and self.chance(0.25):
            return f"unsigned({self.element(scope, self.pick(scope.arrays), depth - 1)})"
        if depth == 0 or self.chance(0.35):
            if self.chance(0.15):
                return f"{self.rng.randrange(1, 300)}u"
            return self.pick(scope.values[-3:] if self.chance(0.5) else scope.values)
        left, right = self.value(scope, depth - 1), self.value(scope, depth - 1)
        if self.chance(0.1):
            return f"({self.condition(scope)} ? {left} : {right})"
        return f"({left} {self.pick('+-*^')} {right})"

    def effect(self, scope, probability=0.2, depth=2):
        if self.chance(probability):
            return self.pick(["next(s)", "next(s)", "s"])
        return self.value(scope, depth)

    def condition(self, scope):
        return f"{self.value(scope, 0)} % {self.pick([3, 5])} {self.pick(['==', '!=', '>'])} 1"

    def element(self, scope, array, depth=0, effects=0):
        indices = "".join(
            f"[{self.rng.randrange(extent)}]" if self.chance(0.1)
            else f"[{self.effect(scope, effects, depth)} % {extent}]" for extent in array.extents)
        member = self.pick([".first", ".second"]) if array.element == "Pair" else ""
        return array.name + indices + member

    # Declarations

    def declare(self, scope, kind, declarator):
        """Declares further out than needed, and returns the scopes that see the name."""
        chain = scope.chain()
        home = len(chain) - 1 if self.chance(0.7) else self.rng.randrange(len(chain))
        chain[home].declarations.append((kind, declarator))
        return chain[: home + 1]

    def initialiser(self):
        return self.pick(["0", "5", "9", "y", "x + 1", "h", "next(s)"])

    def counter(self, scope):
        """A loop variable: its name, and the text that starts it in a `for`."""
        name = self.name("i")
        if self.chance(0.4):
            return name, f"int {name}"
        self.declare(scope, "int", name)
        return name, name

    def block(self, scope, depth, length=None, first=()):
        lines = list(first)
        for _ in range(length or self.rng.randint(1, 3)):
            if depth and self.chance(0.2 + 0.15 * depth):
                lines += self.pick(self.compound)(scope, depth - 1)
            else:
                lines += self.pick(self.simple)(scope)
        return self.head(scope) + lines

    def head(self, scope):
        lists = []
        for kind, declarator in scope.declarations:
            if lists and lists[-1][0] == kind and self.chance(0.6):
                lists[-1][1].append(declarator)
            else:
                lists.append((kind, [declarator]))
        return [f"{kind} {', '.join(declarators)};" + self.pick(["", "", "", " // note"])
                for kind, declarators in lists]

    # Control flow

    def counted_loop(self, scope, depth):
        i, start = self.counter(scope)
        header = self.pick([f"= 0; {i} < n; ++{i}", f"= 0; {i} < 3; {i}++",
                            f"= n; {i} > 0; {i} -= 2", f"= 1; {i} <= n; ++{i}"])
        inner = scope.child([f"unsigned({i})"], ["break;", "continue;"])
        lines = braces(f"for ({start} {header})", self.block(inner, depth))
        if start == i and self.chance(0.2):
            lines.append(mix(i))
        if start == i and self.chance(0.2):
            lines += [f"for ({self.pick([f'{i} = 0', '', f'{i} = {i} / 2'])}; {i} < 4; ++{i})",
                      "  " + mix(i)]
        return lines

    def while_loop(self, scope, depth):
        count = self.name("w")
        self.declare(scope, "int", f"{count} = 0")
        body = self.block(scope.child([f"unsigned({count})"], ["break;", "continue;"]), depth)
        if self.chance(0.5):
            return braces(f"while ({count}++ < n)", body)
        return braces("do", body, f" while (++{count} < n);")

    def branch(self, scope, depth):
        lines = braces(f"if ({self.condition(scope)})", self.block(scope.child(), depth))
        if self.chance(0.5):
            lines += braces("else", self.block(scope.child(), depth))
        return lines

    def switch(self, scope, depth):
        lines = []
        for label in ["case 0:", "case 1:", "default:"]:
            if self.chance(0.5):
                lines += braces(label, self.block(scope.child(jumps=["break;"]), depth, 1))
            else:
                lines += [label] + self.pick([self.carried, self.temporary])(self.region(scope))
            lines += ["break;"] * self.chance(0.6)
        return braces(f"switch ({self.value(scope, 1)} % 4)", lines)

    def region(self, scope, jumps=()):
        """Statements that may be skipped, though they have no block of their own."""
        return replace(scope.child(jumps=jumps), declarations=scope.declarations)

    def goto(self, scope, depth):
        label = self.name("label")
        if self.chance(0.3):
            fuel = self.name("fuel")
            self.declare(scope, "int", f"{fuel} = 2")
            return (braces(f"{label}:", self.block(scope.child(), depth))
                    + [f"if ({fuel}-- > 0) goto {label};"])
        if self.chance(0.5):
            return (braces("", self.block(scope.child(jumps=[f"goto {label};"] * 3), depth))
                    + [f"{label}:;"])
        name = self.name("v")
        self.declare(scope, "unsigned", f"{name} = {self.initialiser()}")
        return ([f"if ({self.condition(scope)}) goto {label};"]
                + braces("", [f"{name} = {self.value(scope)};", f"{label}:", mix(name)]))

    def jump(self, scope):
        return [f"if ({self.condition(scope)}) {self.pick(scope.jumps * 3 + ['return h;'])}"]

    def shadow(self, scope, depth):
        name = self.pick(scope.targets + ["y"])
        inner = scope.child()
        inner.declarations.append(("unsigned", f"{name} = h + 11"))
        return braces("", self.block(inner, depth) + [mix(name)])

    # Scalars, and what scoping must not get wrong

    def observe(self, scope):
        return [mix(self.effect(scope))]

    def assign(self, scope):
        return [f"{self.pick(scope.targets)} {self.pick(['=', '+=', '^='])} {self.effect(scope)};"]

    def temporary(self, scope):
        name = self.name("t")
        self.declare(scope, "unsigned", name + self.pick(["", "", f" = {self.initialiser()}"]))
        lines = [f"{name} = {self.effect(scope)};"]
        if self.chance(0.3):
            lines = [f"if ({self.condition(scope)}) {lines[0]}",
                     f"else {name} = {self.value(scope)};"]
        scope.values.append(name)
        scope.targets.append(name)
        return lines + [mix(f"{name} + {self.value(scope, 1)}")]

    def carried(self, scope):
        """A value that may come from the initialiser or from an earlier pass."""
        name = self.name("c")
        seen = self.declare(scope, "unsigned", f"{name} = {self.initialiser()}")
        write, test = f"{name} = {self.value(scope)}", self.condition(scope)
        for outer in seen[: self.pick([1, 1, 2, 3])]:
            outer.values.append(name)
            outer.targets.append(name)
        return self.pick([
            [mix(name), f"{write};"],
            [f"if ({test}) {write};", mix(name)],
            [f"if ({test} && ({write})) ++h;", mix(name)],
            [f"{name} += {self.value(scope)};", mix(name)],
            [f"{name} = {name} * 3 + 1;", mix(name)],
            [f"for (int k = 0; k < int(h % 2); ++k) {write};", mix(name)],
            [f"do {{ if ({test}) break; {write}; }} while (false);", mix(name)],
            [f"if ({test}) {write};", *self.assign(scope), f"if ({test}) {mix(name)}"],
        ])

    def first_pass(self, scope):
        name = self.name("f")
        self.declare(scope, "unsigned", name)
        i, start = self.counter(scope)
        return braces(f"for ({start} = 0; {i} < n; ++{i})", [
            f"if ({i} == 0) {name} = {self.value(scope)};", mix(name), f"{name} ^= h;"])

    def partial_struct(self, scope):
        name = self.name("p")
        self.declare(scope, "Pair", f"{name} = {{1, 2}}")
        read = self.pick(["first", "second"])
        return [f"{name}.first = {self.value(scope)};", mix(f"{name}.{read}"),
                f"{name}.second = h;"]

    def escape(self, scope):
        name, pointer = self.name("e"), self.name("q")
        self.declare(scope, "unsigned", name)
        self.declare(scope, "unsigned", f"*{pointer}")
        inner = [f"{name} = {self.value(scope)};", f"{pointer} = &{name};", f"bump(&{name});"]
        return braces("", inner) + [mix(f"*{pointer}")]

    def guarded_array(self, scope):
        """Writes under a guard, then reads; a near miss reads what an earlier pass left."""
        name, limit, p = self.name("g"), self.name("limit"), self.name("pass")
        j, start = self.counter(scope)
        write = dict(first=0, end=4, guard=f"if ({j} < {limit}) ", index=j, before="")
        read, between = dict(write), []
        miss = self.pick([None] * 5 + ["guard", "limit", "first", "end", "index", "jump", "none"])
        if miss == "guard":
            read["guard"] = self.pick([f"if ({j} <= {limit}) ", "", f"if ({j} < {limit}) ; else "])
        elif miss == "limit":
            between = [f"++{limit};"]
        elif miss in ("first", "end"):
            write[miss] = 1 if miss == "first" else 3
        elif miss == "index":
            read["index"] = f"3 - {j}"
        elif miss == "jump":
            write["before"] = f"if (h % 4 == {j}) {self.pick(['break', 'continue'])}; "
        elif miss == "none":
            write["guard"] = read["guard"] = ""
        own = [f"unsigned {name}[4];"] if miss is None and self.chance(0.3) else []
        if not own:
            self.declare(scope, "unsigned",
                         f"{name}[4]" + ("" if miss in (None, "none") else " = {1, 2, 3, 4}"))

        def loop(how, statement):
            body = how["guard"] + statement.replace("@", f"{name}[{how['index']}]")
            if how["before"] or self.chance(0.5):
                body = f"{{ {how['before']}{body} }}"
            return [f"for ({start} = {how['first']}; {j} < {how['end']}; ++{j})", "  " + body]

        return braces(f"for (int {p} = 0; {p} < n; ++{p})", [
            *own, f"{'int' if between else 'const int'} {limit} = int((h + {p}) % 5);",
            *loop(write, f"@ = h + {j};"), *between, *loop(read, mix("@"))])

    # Arrays

    def new_array(self, scope):
        name, element, size = self.name("a"), self.pick(ELEMENTS), self.pick([2, 3, 4, 6, 8, 12])
        kind, declarator, array = self.pick([
            *[(element, f"{name}[{size}]", Array(name, element, [size]))] * 4,
            (element, f"{name}[3][2]", Array(name, element, [3, 2])),
            ("Pair", f"{name}[3]", Array(name, "Pair", [3])),
            ("Record", name, Array(f"{name}.items", "unsigned", [4])),
            (f"std::array<{element}, {size}>", name, Array(name, element, [size], False)),
        ])
        self.declare(scope, kind, declarator + self.pick([" = {}", " = {1, 2}"]))
        fill = f"{self.element(scope, array)} = {self.value(scope)};"
        scope.arrays.append(array)
        return [fill, self.dump(array)]

    def array(self, scope, wanted=lambda array: True):
        """An array in scope, and the lines that make it if there was none."""
        lines = []
        while not any(map(wanted, scope.arrays)):
            lines += self.new_array(scope)
        return self.pick(list(filter(wanted, scope.arrays))), lines

    def vector(self, scope):
        return self.array(scope, lambda a: a.is_plain and len(a.extents) == 1
                          and a.element != "Pair")

    def dump(self, array):
        loops = "".join(f"for (int {k} = 0; {k} < {extent}; ++{k}) "
                        for k, extent in zip("km", array.extents))
        element = array.name + "".join(f"[{k}]" for k in "km"[: len(array.extents)])
        if array.element == "Pair":
            element = f"{element}.first * 3 + {element}.second"
        return loops + mix(element)

    def update(self, scope):
        array, lines = self.array(scope)
        element, value = self.element(scope, array, 1, 0.2), self.effect(scope, 0.25)
        same = self.element(scope, array)
        return lines + [self.pick([
            # The value is defined only until the element changes.
            f"{same} = 1; {same} -= 1u / {same};",
            *[f"{element} = {value};"] * 3,
            *[f"{element} {self.pick('+-*^|')}= {value};"] * 3,
            f"{element}++;", f"--{element};", f"{element} >>= 1;",
            f"if ({self.condition(scope)}) {element} += {value}; else {element} = 200;",
            mix(self.pick([element, element, f"{element}++", f"{element} = {value}"])),
        ]), self.dump(array)]

    def swap(self, scope):
        array, lines = self.array(scope)
        if self.chance(0.5):
            a, b = (self.element(scope, array, 0, 0.15) for _ in range(2))
            return lines + [f"std::swap({a}, {b});", self.dump(array)]
        a, b = (self.element(scope, array) for _ in range(2))
        return lines + braces("", [f"auto held = {a};", f"{a} = {b};", f"{b} = held;"]) + [
            self.dump(array)]

    def array_loop(self, scope):
        """A loop with a run-time bound; some run past the extent without touching it there."""
        array, lines = self.vector(scope)
        size, bound = array.extents[0], self.name("bound")
        i, start = self.counter(scope)
        use = self.pick([f"@ += h + {i};", mix("@"), f"@ = {self.value(scope, 1)};"])
        most, test, index, body = self.pick([
            *[(size, f"< {bound}", i, [use])] * 2,
            (size - 1, f"<= {bound}", i, [use]),
            (size - 1, f"< {bound}", f"{i} + 1", [use]),
            (size, f"< {bound}", i, [use, f"if (h % 3 == 0) --{bound};"]),
            (size, f"< {bound}", i, [use, f"if (h % 3 == 0) ++{i};"]),
            (size, f"< {bound}", i, [use, "if (h % 3 == 0) continue;", mix(i)]),
            (size + 3, f"< {bound}", i, [f"if ({i} < {size}) {use}", mix(i)]),
            (size + 3, f"< {bound}", i, [mix(i), f"if ({i} >= {size}) continue;", use]),
            (size + 3, f"< {bound}", i, [mix(f"{i} < {size} ? @ : 1")]),
        ])
        body = [line.replace("@", f"{array.name}[{index}]") for line in body]
        header = f"for ({start} = 0; {i} {test}; ++{i})"
        loop = [header, "  " + body[0]] if len(body) == 1 else braces(header, body)
        after = [mix(i)] if start == i and self.chance(0.5) else []
        return lines + braces("", [f"int {bound} = int(h % {most + 1});"] + loop + after) + [
            self.dump(array)]

    def array_helper(self, scope):
        array, lines = self.vector(scope)
        size, helper = array.extents[0], self.name(f"touch{self.number}_")
        parameter = self.pick(["*items", "*items", "items[]", f"(&items)[{size}]"])
        body = self.pick([
            ["items[at % count] += at;"], ["items[at % count] = items[(at + 1) % count] + 1;"],
            ["for (int k = 0; k < count; ++k) items[k] ^= at;"]])
        self.helpers += braces(
            f"static {DEVICE} unsigned {helper}({array.element} {parameter}, int count, "
            "unsigned at)", body + ["return items[at / 3 % count];"])
        calls = [(array.name, size)]
        if "&" not in parameter and self.chance(0.5):
            other = self.pick([a for a in scope.arrays if a.is_plain and len(a.extents) == 1
                               and a.element == array.element])
            calls.append(self.pick([(other.name, other.extents[0]),
                                    (f"{array.name} + 1", size - 1)]))
        return lines + [mix(f"{helper}({name}, {count}, y + h)") for name, count in calls] + [
            self.dump(array)]

    def choose_pointer(self, scope):
        a, b, pointer = self.name("left"), self.name("right"), self.name("chosen")
        return braces("", [
            f"unsigned {a}[3] = {{x, y, h}}, {b}[3] = {{h + 1, 2, {self.value(scope)}}};",
            f"unsigned *{pointer} = {self.pick(['x % 2', 'next(s) % 2', 'h & 2'])} ? {a} : {b};",
            self.pick(["++x;", f"{a}[1] += 5;", f"{a}[h % 3] = 9;", f"{pointer}[1] = 4;"]),
            f"for (int k = 0; k < 3; ++k) {mix(f'{pointer}[k] + {a}[k]')}",
            mix(f"{pointer}[{self.effect(scope, 0.3, 0)} % 3]")])

    def swap_pointers(self, scope):
        a, b, now, then = (self.name(stem) for stem in ["front", "back", "now", "then"])
        exchange = self.pick([[f"std::swap({now}, {then});"],
                              [f"unsigned *held = {now};", f"{now} = {then};", f"{then} = held;"]])
        return braces("", [
            f"unsigned {a}[3] = {{x, y, {self.value(scope)}}}, {b}[3];",
            f"unsigned *{now} = {a}, *{then} = {b};",
            *braces("for (int step = 0; step < n; ++step)", [
                f"for (int k = 0; k < 3; ++k) {then}[k] = {now}[k] * 3 + {now}[(k + 1) % 3];",
                *exchange]),
            mix(f"{self.pick([now, now, now, a])}[{self.pick(['1', 'h % 3'])}]")])

    # Calls with long parameter lists

    def argument(self, scope, kind, effects):
        if kind == "Pair":
            return self.pick(["Pair{x, y}", "{h, 3}"])
        if kind in ("const unsigned *", "unsigned &"):
            return "&" * ("*" in kind) + self.pick(scope.targets)
        value = self.effect(scope, effects, 1)
        return self.pick([value] * 4 + [f"{value} % 100 * 0.75", f"{value} * 3ull", "7", "'a'"])

    def long_function(self, parameters, callee):
        name, body = self.name(f"long{self.number}_"), ["unsigned h = 1;"]
        for kind, parameter in parameters:
            if kind == "unsigned &" or (kind == "unsigned" and self.chance(0.15)):
                body.append(self.pick([f"{parameter} += h;", f"bump(&{parameter});"]))
            body.append(mix({"Pair": f"{parameter}.first - {parameter}.second",
                             "const unsigned *": f"*{parameter}",
                             "double": f"(long long)({parameter} * 4)"}.get(kind, parameter)))
        if self.chance(0.3):
            body += braces("", [f"unsigned {self.pick(parameters)[1]} = h + 1, args = h;",
                                mix("args")])
        for _ in range(self.pick([1, 1, 2]) if callee else 0):
            arguments = [parameter for _, parameter in callee[1]]
            numbers = [k for k, (kind, _) in enumerate(callee[1]) if kind == "unsigned"]
            if len(numbers) > 1 and self.chance(0.3):
                a, b = self.rng.sample(numbers, 2)
                arguments[a], arguments[b] = arguments[b], arguments[a] + self.pick(["", " + 1"])
            body.append(f"h += {callee[0]}({', '.join(arguments)});")
        head = (f"static {DEVICE} unsigned {name}("
                + ", ".join(f"{kind} {parameter}" for kind, parameter in parameters) + ")")
        self.helpers += [head + ";"] * self.chance(0.3) + braces(head, body + ["return h;"])
        return name, parameters

    def call(self, scope):
        parameters = [(self.pick(PARAMETERS), f"p{k}") for k in range(self.rng.randint(7, 9))]
        callee = None
        for _ in range(self.pick([1, 2, 2, 3])):
            callee = self.long_function(parameters, callee)
            if self.chance(0.4):
                parameters = self.rng.sample(parameters, len(parameters))
        effects = self.pick([0, 0.1, 0.5])
        arguments = ", ".join(self.argument(scope, kind, effects) for kind, _ in callee[1])
        return [f"h ^= {callee[0]}({arguments});"]


def program(seed, cases):
    rng = random.Random(seed)
    themes = ["scoping", "indexing", "scoping", "mixed", "calls"]
    functions = [Function(rng, number, themes[number % 5]).text() for number in range(cases)]
    return "\n".join([PRELUDE, *functions,
                      MAIN % ", ".join(f"case{number}" for number in range(cases))])
