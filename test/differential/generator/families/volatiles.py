"""Cases for regfix-volatile-local."""

from ..kernel import ANYWHERE, ON_DEVICE
from ..recipes import recipe

OVERLOADS = """
    $D unsigned get@(volatile $T &word) { return word + 1u; }
    $D unsigned get@($T &word) { return word; }"""
TEMPLATE = dict(helpers="""
    template <class Item> $M unsigned sum@(unsigned x, int n) {
      Item $a = x;
      $loop
      return $a;
    }""", body="h += sum@<volatile $T>(x, n)`|| + sum@<$T>(y, n)`;")

KINDS = recipe("volatile-local", "volatile", dict(
    form="keyword", home=ANYWHERE, declare="`volatile $T|$T volatile` $a = x;", it="",
    loop="for (int $i = 0; $i < n; ++$i) $a = $a * 65599u + (x >> $i);",
    body="$declare\n$loop\n$it\nh += $a;",
), hits={
    "scalar": {},
    "list": dict(declare="volatile $T $a = x, $b = y;", it="h += $b;"),
    "array": dict(body="volatile $T $a[2] = {$T(x), 2};\n$a[1] = y;\nh += $a[0] ^ $a[1];"),
    "real": dict(body="volatile `float|double` $a = x % 999;\n$a = $a / 7;\nh += $a * 64 > 99;"),
    "template": dict(TEMPLATE, form="template argument", home=ON_DEVICE),
}, misses={
    "overload": dict(helpers=OVERLOADS, it="h += get@($a);"),
    "overload-under-ifdef": dict(helpers=OVERLOADS, it="#ifdef WIDE\nh += get@($a);\n#endif"),
    "overload-by-choice": dict(helpers=OVERLOADS, it="$T $b = y;\nh += get@(x % 2 ? $a : $b);"),
    "decltype": dict(helpers=OVERLOADS, it="decltype($a) $b = y;\nh += get@($b);"),
    "deduced-pointer": dict(helpers=OVERLOADS, it="auto *p = &$a;\nh += get@(*p);"),
    "pointer-in-list": dict(helpers=OVERLOADS, declare="$T $b = y;\nvolatile $T $a = x, *p = &$b;",
                            it="h += get@(*p);"),
    "alias": dict(types="typedef volatile $T Word@;", declare="Word@ $a = x;"),
    "shared": dict(home="kernel", block="64", body="""
        volatile __shared__ unsigned $a[64];
        $a[t] = x;
        $barrier
        h += $a[t ^ 33];"""),
    # That header has no <type_traits>, and only nvcc includes it unasked.
    "portable-template": dict(TEMPLATE, needs="portable", home="portable"),
})
