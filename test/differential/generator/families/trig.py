"""Cases for regfix-trig-slow-path."""

from ..recipes import recipe

CHECK = "trig-slow-path"
# The bounds of docs/checks/trig-slow-path.md for angles up to 9e15, with some room.
FLOAT = dict(real="float", f="f", tolerance=1e-6)
DOUBLE = dict(real="double", f="", tolerance=1e-14)


def precision(case):
    return DOUBLE if case.rng.random() < 0.2 else FLOAT


def exact(case):
    return dict(precision(case), tolerance=0)


# Below the library's threshold, neither rewrite may change a bit.
SMALL = recipe(CHECK, "angle", dict(
    before="", trig="const $real $b = `sin|cos|sin|cos|tan`$f($it);",
    body="$before\n$trig\nh += __double2loint($b) ^ __double2hiint($b);",
), compose=exact, weight=0.7, hits={
    "remainder": "$real(x % 1000) * 0.5f",
    "double": dict(DOUBLE, tolerance=0, it="(x >> 4) * 0.5"),
    "mask": "$real(int(x & 1023) - 512)",
    "narrow-type": "$real(`u8|i8|short|u16`(x))",
    "thread": "$real(threadIdx.x) / 7",
    "clamped": "fmin$f(fmax$f($real(int(x)) / 1e7f, -90.0f), 90.0f)",
    "fraction": dict(before="const $real $a = x / 77.0f;", it="($a - floor$f($a)) * 6"),
    "returned": dict(helpers="$D $real phase@(unsigned x) { return x % 360 * 0.02f; }",
                     it="phase@(x)"),
    "sincos": dict(trig="$real $a, $b;\nsincos$f($real(x % 99), &$a, &$b);\n$b += 2 * $a;"),
    "unproved": "$real(x % 1000) * n",
})

# Huge angles may move a little if they are reduced, but far more if they are taken for small.
HUGE = recipe(CHECK, "huge-angle", dict(
    home="kernel", block="32", before="", scale="`1000.0f|4096.0f`",
    body="$before\nreals(out)[t] = `sin|cos`$f($real($it));",
), compose=precision, weight=0.7, hits={
    "float": dict(FLOAT, it="int(x) * $scale"),
    "double": dict(DOUBLE, it="int(x) * 4099.0"),
    "straddles": "$real(int(x) >> t) * $scale",
}, misses={
    "wraps": "(x % 8 - 9) * $scale",
    "converted": "unsigned(int(x % 8) - 9) * $scale",
    "wraps-64": "(u64(x % 8) - 9) * 1234567891 >> 20",
    "shift-right": dict(before="const int divisor = 1 << 30 >> (int(x % 8) | 16);",
                        it="$real(1 << 30) / divisor * $scale * 16"),
    "small-divisor": "1 / ((x % 8 + 1) * 1e-13f)",
    "grows": dict(before="$real $a = x % 8 + 1;\nfor (int $i = 0; $i < n; ++$i) $a *= 300;",
                  it="$a"),
    "changed-by-callee": dict(helpers="$D void scale@($real &word) { word *= 1e12f; }",
                              before="$real $a = x % 8;\nscale@($a);", it="$a"),
    "changed-by-lambda": dict(before="$real $a = x % 8;\n[&] { $a = x * $scale; }();", it="$a"),
    "changed-under-ifdef": dict(before="$real $a = x % 8;\n#ifdef WIDE\n$a *= 1e12f;\n#endif",
                                it="$a"),
    "counter-after-loop": dict(before="unsigned $i;\nfor ($i = 0; $i < 8; $i += x / 2 + 8) {}",
                               it="$i * $scale"),
    "own-fmod": dict(helpers="namespace own@ {\n$D $real fmod($real word, $real) "
                             "{ return word; }\n}", it="own@::fmod(x * $scale, 6)"),
    "second-caller": dict(helpers="$D $real wave@($real angle) { return sin$f(angle); }",
                          body="h += int(wave@(x % 8) * 99);\n"
                               "reals(out)[t] = wave@(x * $scale);"),
    "launched-elsewhere": dict(
        needs="second", launcher="direct", parameters=", float phase", it="phase * (t + 1)",
        arguments="out, in, n, 0.5f", header="$signature;\nRun again@;",
        teardown="again@(out, in, n);", second="""
            void again@(unsigned *out, const unsigned *in, int n) {
              kernel@<<<1, 32>>>(out, in, n, 1e12f);
            }"""),
})

KINDS = SMALL + HUGE
