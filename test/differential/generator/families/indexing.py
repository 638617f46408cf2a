"""Cases for regfix-dynamic-index."""

from ..kernel import ANYWHERE, ON_DEVICE
from ..recipes import recipe
from .random_body import random_bodies

CHECK = "dynamic-index"
ARRAY = "$T $a[$N] = {$T(x), $T(y >> 3), 3};"

SMALL = dict(home=ANYWHERE, N="`3|4|5|6`", array=ARRAY, at="$I(x % $N)", other="$I(y % $N)",
             body="$array\n$it\n$dump")

ACCESS = recipe(CHECK, "access", SMALL, hits={
    "read": "h += $a[$at] `+|^` $a[$other];",
    "store": "$a[$at] = `y|$T(h + y)|-1|300`;",
    "update": "$a[$at] `+|-|^|*`= y % 9;",
    "increment": "`$a[$at]++|--$a[$at]|$a[$at] >>= 1`;",
    "condition": "if ($a[$at] % 3) $a[$other] = 1; else $a[$at] ^= y;",
    "macro-argument": "h += SAME($a[$at]);\nSAME($a[$other] = 9);",
    "long": dict(N="`8|12|21`", it="$a[$at] = y;"),
    "swap": dict(home=ON_DEVICE, it="std::swap($a[$at], $a[$other]);"),
    "bytes": dict(T="`u8|i8|char`", N="`4|6|8`",
                  it="$a[$at] = y;\n$a[$other] += x >> 9;\nh += $a[(x >> 4) % $N];"),
    "punned": dict(T="unsigned", N="`3|4`",
                   it="((u8 *)$a)[x % ($N * 4)] = y;\nh += ((u8 *)$a)[y % ($N * 4)];"),
    "matrix": dict(array="$T $a[2][3] = {{$T(x), 2}, {$T(y)}};", it="$a[x % 2][y % 3] += y;",
                   dump="h += $a[y % 2][x % 3] * 65599u + $a[0][1];"),
    "member": dict(array="Pair $a[3] = {{x, y}, {1, 2}};", it="$a[x % 3].`first|second` = h;",
                   dump="h += $a[y % 3].first * 3 + $a[1].second;"),
    "std-array": dict(home=ON_DEVICE, array="std::array<$T, $N> $a = {$T(x), $T(y), 3};",
                      it="$a[$at] `=|+=` y;"),
    "class": dict(types="""
        template <class Item, int Size> struct Ring@ {
          Item $b[Size];
          $M void put(unsigned at, Item item) { $b[at % Size] = item; }
          $M Item get(unsigned at) const { return $b[at % Size]; }
        };""", array="Ring@<$T, $N> $a = {{$T(x), 2}};", it="$a.put(x, y);",
                  dump="h += $a.get(y);"),
}, misses={
    "index-effect": "unsigned s = x % 7;\nh += $a[s++ % $N];\n$a[s++ % $N] += y;\nh += s;",
    "indexes-itself": "$a[unsigned($a[0]) % $N] = y;\n$a[unsigned($a[1]) % $N] += $a[$at];",
    "value-writes-array": "$a[$at] += ($a[$other] = 5, 2u);",
    "kept-reference": "auto &slot = $a[$at];\n$a[$other] = 9;\nslot += 1u;\nh += slot;",
    "const-reference": "const auto &slot = $a[$at];\n$a[$at] = 9;\nh += slot;",
    "decltype-auto": "decltype(auto) slot = $a[$at];\n$a[$at] = 9;\nh += slot;",
    "neighbour": "$T *p = &$a[x % ($N - 1)];\np[1] = y;",
    "assigned-macro": "SAME($a[$at]) `=|+=` 9;",
    "macro-body": "AT($a, $at) = y;\nh += AT($a, $other);",
    "assignment-value": dict(T="`u8|i8|short`", it="h += ($a[$at] = y);\nh += $a[$other]++;"),
    "divides-once": dict(T="unsigned", it="$a[$at] = 1;\n$a[$at] -= 1u / $a[$at];"),
    "two-sizes": dict(
        helpers="$D void put@($T *to, unsigned at) { to[at] = 77; }",
        it="$T $b[$N + 3] = {};\nput@($a, x % $N);\nput@($b, y % ($N + 3));\nh += $b[$N + 1];"),
    "shared-too": dict(
        home="kernel", T="unsigned", N="4", block="64",
        helpers="$D void put@(unsigned *to, unsigned at, unsigned word) { to[at] = word; }",
        it="""__shared__ unsigned $b[4];
              put@($a, x % 4, y);
              if (t % 16 == 0) put@($b, t / 16, x);
              $barrier
              h += $b[y % 4];"""),
    "counted-copies": dict(types="""
        struct Item@ {
          unsigned word;
          $M void operator=(const Item@ &other) { word = word * 3 + other.word; }
        };""", array="Item@ $a[3] = {{x}, {y}, {3}};", it="$a[x % 3] = Item@{y};",
                           dump="h += $a[0].word + $a[1].word * 5 + $a[2].word * 7;"),
    "taken-name": dict(
        needs="taken-names", home="kernel",
        it="auto swap_at = [](auto &...) {};\nswap_at(h);\nstd::swap($a[$at], $a[$other]);"),
})

LEAST = "$D const $T &least@(const $T &p, const $T &q) { return q < p ? q : p; }"

BY_REFERENCE = recipe(CHECK, "by-reference", dict(SMALL, form="select_", helpers=LEAST), hits={
    "library": dict(home=ON_DEVICE, it="h += std::`min|max`($a[$at], $a[$other]);"),
    # Whether it is rewritten depends on the assertions in the library's version.
    "clamp": dict(needs="library", form=None, home=ON_DEVICE,
                  it="h += std::clamp($a[$at], $T(2), $T(99));"),
    "helper": "h += least@($a[$at], least@($a[$other], $T(y)));",
    "choice": "h += y % 2 ? $a[$at] : $a[$other];",
}, misses={
    "kept": "const $T &low = least@($a[$at], $a[$at]);\n$a[$at] = 9;\nh += low;",
    "choice-kept": "const $T &one = y % 2 ? $a[$at] : $a[0];\n$a[$at] = 9;\nh += one;",
    "choice-assigned": "(y % 2 ? $a[$at] : $a[$other]) = 9;",
    "argument-writes": "h += least@($a[$at], ($a[$at] = 1, $T(99)));",
    "compared": dict(helpers="$D bool same@(const $T &p, const $T &q) { return &p == &q; }",
                     it="h += same@($a[$at], $a[$other]);"),
    "neighbour": dict(helpers="$D $T after@(const $T &p) { return (&p)[1]; }",
                      it="h += after@($a[x % ($N - 1)]);"),
    "callee-writes": dict(helpers="$D $T late@(const $T &p, $T *all) { all[1] = 9; return p; }",
                          it="h += late@($a[$at], $a);"),
    "rvalue-overload": dict(it="h += get@($a[$at]);", helpers="""
        $D unsigned get@(const $T &p) { return p; }
        $D unsigned get@($T &&p) { return p + 1u; }"""),
    "address-under-ifdef": dict(it="h += get@($a[$at], $a);", helpers="""
        $D unsigned get@(const $T &p, const $T *all) {
          #ifdef WIDE
          if (&p == all) return 99;
          #endif
          return p;
        }"""),
})

# Since C++17 the value is computed before the index, which a call does not promise.
STACK = recipe(CHECK, "stack", dict(
    SMALL, form="store_", body="$array\n$I top = x % ($N - 1);\n$it\nh += top;\n$dump",
), hits={
    "push": "$a[top++] = $a[0] ^ y;",
    "push-and-pop": "$a[++top] = $a[$other];\nh += $a[top--];",
    "loaded": dict(home="kernel", it="$a[top++] = in[t + 3];"),
}, misses={
    "pushes-top": "$a[top++] = top;",
    "value-moves-top": "$a[top] = top++;",
    "through-pointer": "const $I *p = &top;\n$a[top++] = *p;",
    "through-reference": "const $I &level = top;\n`$a[top++] = level|$a[level] = top++`;",
    "through-lambda": "auto get = [&] { return top; };\n$a[top++] = get();",
    "pointer-under-ifdef": """
        const $I spare = 1, *p = &spare;
        #ifdef WIDE
        p = &top;
        #endif
        $a[top++] = *p;""",
    "top-in-array": "$a[0] = top;\n$a[$a[0]++] = $a[0] + 5;",
})

# The least goes first: std::sort would move it there with the memmove that nvcc leaves out.
SORT = recipe(CHECK, "sort", dict(
    SMALL, needs="library", form="sort_items", home=ON_DEVICE, N="`4|5|8|9`",
    array="$T $a[$N];\nfor (int d = 0; d < $N; ++d) $a[d] = x * (y >> d);\n"
          "for (int d = 1; d < $N; ++d) if ($a[d] < $a[0]) $a[0] = $a[d];",
), hits={
    "pointers": "std::sort($a, $a + $N);",
    "begin-end": "std::sort(std::begin($a), std::end($a));",
    "then-indexed": "if (y % 3) std::sort($a, $a + $N);\nh += $a[$at];",
}, misses={
    "part": "std::sort(`$a, $a + $N - 1|$a, $a + 3|$a + 1, $a + $N`);",
    "run-time-end": "std::sort($a, $a + y % $N);",
    "descending": "std::sort($a, $a + $N, []($T p, $T q) { return q < p; });",
    "end-has-effect": "std::sort($a, $a + (++h, $N));",
    "macro-changes": dict(it="std::sort($a, $a + COUNT@);", types="""
        #ifdef WIDE
        #define COUNT@ 3
        #else
        #define COUNT@ $N
        #endif"""),
})

FUNCTOR = """
    struct Sum@ {
      $M unsigned operator()(const $T *values, int count) const {
        unsigned sum = 0;
        for (int $i = 0; $i < count; ++$i) sum = sum * 3 + values[$i];
        return sum;
      }
    };"""
WIDTH = dict(
    home="kernel", array="Row@<WIDTH@> $a = {};", most="WIDTH@", dump="h += $a.words[0];",
    it="$a.words[$i] += x + $i;\nh = h * 65599 + $a.words[$i];", types="""
        #if $test
        #define WIDTH@ 8
        #else
        #define WIDTH@ 4
        #endif
        template <int Size> struct Row@ { unsigned words[Size]; };""")
PAST = "$N + 3"

LOOP = recipe(CHECK, "loop", dict(
    home=ANYWHERE, N="`4|5|6`", array=ARRAY, most="$N", count="y % ($most + 1)",
    compare="<", pragma="", it="$a[$i] += x + $i;\nh = h * 65599 + $a[$i];", body="""
        $array
        `|const `$I count = $count;
        $pragma
        for ($I $i = 0; $i $compare count; `++$i|$i++|$i += 1`) {
          $it
        }
        $dump""",
), hits={
    "bounded": {},
    "inclusive": dict(compare="<=", most="$N - 1"),
    "offset": dict(most="$N - 1", it="$a[$i + 1] += $a[$i] ^ y;"),
    "breaks": "$a[$i] ^= x;\nif ((x >> $i) % 4 == 0) `break|continue`;\nh += $i;",
    "fixed": dict(N="`17|18`", body="""
        $T $a[$N];
        for (int $i = 0; $i < $N; ++$i) $a[$i] = x >> $i;
        h += $a[3] ^ $a[$N - 1];"""),
    # The assignment's result rules out a select chain, and asking for the alignment shared memory.
    "pragma": dict(home="lambda", pragma="#pragma unroll `1|2`",
                   it="h = h * 65599 + ($a[$i] += x) + __alignof__($a);"),
    "barrier": dict(home=ON_DEVICE, count="n - 1", it="$a[$i] += x;\n$barrier"),
    "functor": dict(types=FUNCTOR, body="$array\nh += Sum@()($a, y % ($N + 1));"),
}, misses={
    "guarded": dict(most=PAST, it="if ($i < $N) $a[$i] += x;\nh = h * 65599 + $i;"),
    "short-circuit": dict(most=PAST, it="h = h * 65599 + ($i < $N && $a[$i] % 2);"),
    "skipped": dict(most=PAST, it="h = h * 65599 + $i;\nif ($i >= $N) continue;\n$a[$i] += x;"),
    "unevaluated": dict(most=PAST, it="""
        h = h * 65599 + `noexcept|sizeof`($a[$i] + 1);
        if ($i < $N) h += $a[$i];"""),
    "idle-lambda": dict(most=PAST, it="""
        auto get = [&] { return $a[$i]; };
        h = h * 65599 + ($i < $N ? get() : 1);"""),
    "address-only": dict(most="$N + 1", it="const $T *p = $a + $i;\nh = h * 65599 + (p - $a);"),
    "counter-moves": "$a[$i] += x;\nif ((x >> $i) % 2) ++$i;",
    # Undefined in ISO C++, but so common that a rewrite must not rely on that.
    "flat-matrix": dict(array="$T $a[3][3] = {{$T(x), 1}, {$T(y), 2}, {3, 4, 5}};", most="9",
                        it="h = h * 65599 + (&$a[0][0])[$i];", dump=""),
    "call-under-ifdef": dict(types=FUNCTOR, body="""
        $array
        Sum@ add;
        h += add($a, y % ($N + 1));
        #ifdef WIDE
        $T $b[9] = {1, 2, 3, 4, 5, 6, 7, 8, $T(x)};
        h += add($b, n + 4);
        #endif"""),
    "host-flag-macro": dict(WIDTH, needs="host-flags",
                            test="defined(_REENTRANT) && !defined(__EXCEPTIONS)"),
    "compiler-macro": dict(WIDTH, test="!defined(__clang__)"),
})

WINDOW = recipe(CHECK, "window", dict(
    SMALL, form="looped from a variable", N="`4|5|6`", I="`int|unsigned|i64|size_t`", most="$N",
    first="x % 999", compare="<", before="", it="$a[$i - first] += x + $i;", body="""
        $array
        $I first = $first;
        const $I last = first + y % ($most + 1);
        $before
        for ($I $i = first; $i $compare last; ++$i) {
          $it
          h = h * 65599 + $i;
        }
        $dump""",
), hits={
    "bounded": {},
    "inclusive": dict(compare="<=", most="$N - 1"),
    "negative": dict(I="`int|i64`", first="int(x % 9) - 20", before="if (last < first) h = 1;"),
    "near-the-limit": dict(I="int", first="2147483647 - $N"),
}, misses={
    "first-moves": dict(most=PAST, it="$a[$i - first] += x;\n++first;"),
    "first-falls": dict(most="2", it="$a[$i - first] += x;\n--first;"),
    "moves-by-pointer": dict(most=PAST, before="$I *p = &first;", it="$a[$i - first] += x;\n++*p;"),
    "moves-under-ifdef": dict(most="2", it="$a[$i - first] += x;\n#ifdef WIDE\nfirst -= 1;\n"
                                           "#endif"),
    "hidden": dict(most=PAST, it="const $I first = $i - $i % 2;\n$a[$i - first] += x;"),
    "guarded": dict(most=PAST, it="if ($i - first < $N) $a[$i - first] += x;"),
    "narrow": dict(I="u8", first="x % 200"),
})

# The inner loop keeps nvcc from unrolling the outer one unasked, and the unknown block size rules
# out shared memory.
RANGE = recipe(CHECK, "range", dict(
    needs="measured", form="unrolled", home="kernel", launcher="direct", T="unsigned",
    N="`30|32`", bounds="__maxnreg__(128)", block="unknown(64)", pragma="", it="", body="""
        $T $a[$N] = {x, y, 3};
        $pragma
        for (`auto|$T` &item : $a) {
          for (int $i = 0; $i < n; ++$i) h = h * 65599 + in[h % 2048];
          item += h;
          $it
        }
        h += $a[1] ^ $a[$N - 1];""",
), weight=8, hits={
    "plain": {},
    "continues": "if (h % 4 == 0) continue;\nh += item;",
}, misses={
    "pragma": dict(pragma="#pragma unroll 1"),
    "unbraced": dict(pragma="if (x % 2)"),
})

CHOICE = recipe(CHECK, "choice", dict(
    home=ANYWHERE, it="", arrays="$T $a[3] = {$T(x), $T(y), 3}, $b[3] = {4, $T(x >> 5), $T(y)};",
    body="""
        $arrays
        unsigned s = x;
        `|const `$T *p = s % 2 ? $a : $b;
        $it
        for (int $i = 0; $i < 3; ++$i) h = h * 65599 + p[$i];""",
), hits={
    "pointer": {},
    "array-changes": "$a[1] = 9;",
    "copy": dict(types="""
        struct Copy@ {
          unsigned first, second;
          $M Copy@(unsigned word) : first(word), second(word >> 3) {}
          $M Copy@(const Copy@ &other) : first(other.second), second(other.first + 1) {}
        };""", body="""
        Copy@ $a(x), $b(y);
        Copy@ chosen = x % 2 ? $a : $b;
        h += chosen.first * 3 + chosen.second;"""),
}, misses={
    "condition-changes": "++s;",
    "compared": "h += p == $a;",
    "moved": "if (y % 2) p = $b;",
    "hidden": dict(body="""
        $arrays
        const $T *p = x % 2 ? $a : $b;
        {
          const $T $a[3] = {7, 8, 9};
          h += p[1] * 65599u + $a[0];
        }"""),
})

SWAP = recipe(CHECK, "swap", dict(
    home=ANYWHERE, it="", swap="$T *held = now;\nnow = then;\nthen = held;", body="""
        $T $a[3] = {$T(x), $T(y), 3}, $b[3];
        $T *now = $a, *then = $b;
        for (int step = 0; step < n; ++step) {
          for (int $i = 0; $i < 3; ++$i) then[$i] = now[$i] * 65599u + u8(now[($i + 1) % 3]);
          $swap
        }
        h += now[1];
        $it""",
), hits={
    "by-hand": {},
    "std-swap": dict(home=ON_DEVICE, swap="std::swap(now, then);"),
}, misses={
    "named": "h = h * 65599 + $a[0];",
    "kept-pointer": dict(swap="const $T *seen = now;\n$T *held = now;\nnow = then;\n"
                              "then = held;\nh = h * 65599 + seen[0];"),
})

KINDS = (ACCESS + BY_REFERENCE + STACK + SORT + LOOP + WINDOW + RANGE + CHOICE + SWAP
         + random_bodies(CHECK, "indexing", 4) + random_bodies(CHECK, "mixed", 2))
