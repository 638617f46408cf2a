"""Cases for regfix-local-table."""

from ..kernel import ANYWHERE, ON_DEVICE
from ..recipes import recipe


def numbers(case):
    values = case.rng.sample(range(128), 8)
    return dict(numbers=", ".join(map(str, values)),
                pairs=", ".join(f"{{{a}, {b}}}" for a, b in zip(values[:4], values[4:])))


KINDS = recipe("local-table", "table", dict(
    home=ANYWHERE, table="const $T $a[8] = {$numbers};", it="", read="h += $a[$I(x % 8)];",
    body="$table\n$it\n$read",
), compose=numbers, weight=1.5, hits={
    "const": {},
    "never-written": dict(table="$T $a[`8|`] = {$numbers};"),
    "two": dict(table="$T $a[8] = {$numbers}, $b[3] = {5, 1, 9};", it="h += $b[y % 3];"),
    "matrix": dict(table="const $T $a[4][2] = {$pairs};", read="h += $a[x % 4][y % 2];"),
    "structs": dict(table="`const |`Pair $a[4] = {$pairs};", read="h += $a[x % 4].second;"),
    "string": dict(table='`const |`char $a[] = "qwertyuiop";'),
    "dependent": dict(home="template", table="const $T $a[8] = {Salt, Salt * 2, sizeof(Word)};"),
    "helper": dict(helpers="$D unsigned get@(const $T *from, unsigned at) { return from[at]; }",
                   read="h += get@($a, x % 8) + $a[y % 8];"),
}, misses={
    "parameter": dict(table="const $T $a[8] = {1, $T(n), $T(y), 4};"),
    "constant-memory": dict(
        home="kernel", helpers="__constant__ unsigned scale@ = 1;",
        table="const unsigned $a[8] = {scale@, 2, scale@ * 3};",
        setup="cudaMemcpyToSymbol(scale@, &n, sizeof n);", launcher="direct"),
    "written": dict(table="$T $a[8] = {$numbers};", it="if (y % 2) $a[y % 8] = x;"),
    "written-by-callee": dict(helpers="$D void put@($T *to, unsigned at) { to[at] += 9u; }",
                              table="$T $a[8] = {$numbers};", it="put@($a, y % 8);"),
    "written-by-range": dict(table="$T $a[8] = {$numbers};",
                             it="for (auto &entry : $a) entry ^= y;"),
    "written-under-ifdef": dict(table="$T $a[8] = {$numbers};",
                                it="#ifdef WIDE\n$a[y % 8] = x;\n#endif"),
    "neighbour-written": dict(table="$T $a[8] = {$numbers}, $b = 1;", it="$b += y;\nh += $b;"),
    "overload": dict(helpers="""
        $D unsigned get@(const $T *from) { return from[0]; }
        $D unsigned get@($T *from) { return from[1]; }""",
                     table="$T $a[8] = {$numbers};", it="h += get@($a);"),
    "decltype": dict(table="$T $a[8] = {$numbers};",
                     it="decltype($a) $b = {};\n$b[y % 8] = 1;\nh += $b[2];"),
    "mutable": dict(types="struct Entry@ { mutable unsigned word; };",
                    table="const Entry@ $a[3] = {{4}, {9}, {1}};", read="h += ++$a[x % 3].word;"),
    "compared": dict(home=ON_DEVICE, body="h += nest@(nullptr, x, n - 4);", helpers="""
        $D unsigned nest@(const $T *outer, unsigned x, int depth) {
          const $T $a[8] = {$numbers};
          return $a[x % 8] + (depth ? nest@($a, x / 8, depth - 1) * 3 : outer == $a);
        }"""),
    "constexpr": dict(body="h += get@(x);", helpers="""
        $M constexpr unsigned get@(unsigned x) {
          const $T $a[8] = {$numbers};
          return $a[x % 8];
        }
        static_assert(get@(1) < 128);"""),
    "shared-addresses": dict(home="kernel", body="""
        __shared__ unsigned front[128], back[128];
        unsigned *const $a[2] = {front, back};
        front[t] = x;
        back[t] = y;
        h += $a[x % 2][t];"""),
})
