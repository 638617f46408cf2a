"""Cases for classes that have a const and a non-const operator[]."""

from ..kernel import ANYWHERE, ON_DEVICE
from ..recipes import recipe

VECTOR = dict(
    types="""
        $before
        template <class Item, int Size> struct Vector@ {
          $access:
          Item $b[Size];
          public:
          $members
          $M Item &operator[]($J at) { return $element; }
          $between_twins
          $M const Item &operator[]($J at) const { return $twin; }
        };
        $after""",
    access="public", J="`int|unsigned|size_t`", element="$b[at]", twin="$element",
    array="Vector@<$T, $N> $a = {{$T(x), $T(y >> 3), 3}};",
    **dict.fromkeys(["before", "members", "between_twins", "after"], ""))
FILL = "for (int d = 0; d < Size; ++d) $b[d] = word >> d;"
FILLED = dict(members="$M Vector@(unsigned word) { " + FILL + " }", array="Vector@<$T, $N> $a(x);")
REVERSED = "$b[Size - 1 - at]"
COUNTED = "const int count = y % ($N + 1);\nfor (int $i = 0; $i < count; ++$i) $a[$i] += x + $i;"

INDEXED = recipe("dynamic-index", "accessor", dict(
    VECTOR, form="store_", home=ANYWHERE, N="`3|4|5`",
    it="$a[x % $N] = y;\nh += $a[y % $N];", body="$array\n$it\n$dump",
), hits={
    "public": {},
    "private": dict(FILLED, access="`private|protected`"),
    "constructor": FILLED,
    "const-view": "$a[x % $N] = y;\nconst auto &view = $a;\nh += view[y % $N];",
    "update": dict(form="", it="$a[x % $N] `+|^|*`= y;"),
    "loop": dict(form="looped to the extent", it=COUNTED),
    "cuda-std-array": dict(needs="library", home=ON_DEVICE, types="",
                           array="cuda::std::array<$T, $N> $a = {$T(x), $T(y), 3};"),
}, misses={
    "twins-differ": dict(twin=REVERSED,
                         it="$a[x % $N] = y;\nconst auto &view = $a;\nh += view[y % $N];"),
    "private-twins-differ": dict(FILLED, access="private", twin=REVERSED),
    "reversed": dict(element=REVERSED),
    "wraps": dict(element="$b[at % Size]", it=COUNTED.replace("+ 1", "+ 4")),
    "narrow-index": dict(J="u8", it="$a[x % $N + 256] = y;\nh += $a[y % $N + 512];"),
    "counts": dict(members="mutable unsigned uses;", element="++uses, $b[at]",
                   dump="h += $a.uses;"),
    "hidden-member": dict(
        after="struct Derived@ : Vector@<$T, $N> { $T $b[$N]; };",
        array="Derived@ $a = {{{$T(x), 2}}, {$T(y), 5}};"),
    "constructor-keeps-this": dict(
        FILLED, members="Item *last;\n$M Vector@(unsigned word) : last($b + Size - 1) { "
        + FILL + " }", it="$a[x % $N] = y;\n*$a.last += 9u;\nh += $a[y % $N];"),
    "address-operator": dict(
        FILLED, access="private", members=FILLED["members"] + "\n$M void operator&() const {}"),
    "twin-under-ifdef": dict(element="\n#ifdef WIDE\n" + REVERSED + "\n#else\n$b[at]\n#endif\n"),
    "kept-reference": "auto &slot = $a[x % $N];\n$a[y % $N] = 9;\nslot += 1u;",
})

# A const reference calls the other twin.
PASSED = recipe("parameter-copy", "twins", dict(
    VECTOR, form="const reference", N="`12|16`", body="$array\nh += get@($a, x);",
    helpers="$D unsigned get@(Vector@<$T, $N> $i, unsigned at) { return $i[at % $N]; }",
), hits={
    "public": {},
    "private": dict(FILLED, access="private"),
}, misses={
    "differ": dict(FILLED, twin=REVERSED),
    "overloaded-callee": dict(FILLED, element="$b[pick@($b, at)]", before="""
        $M inline unsigned pick@($T *, unsigned at) { return at; }
        $M inline unsigned pick@(const $T *, unsigned at) { return at / 2; }"""),
    "overloaded-method": dict(FILLED, element="$b[pick(at)]", members=FILLED["members"] + """
        $M unsigned pick(unsigned at) { return at; }
        $M unsigned pick(unsigned at) const { return at / 2; }"""),
    "macro-changes": dict(FILLED, element="$b[at / STEP@]", before="#define STEP@ 1",
                          between_twins="#undef STEP@\n#define STEP@ 2"),
    "decltype-this": dict(FILLED, element="$b[at >> std::is_same_v<decltype(this), Vector@ *>]"),
    "written": dict(helpers="""
        $D unsigned get@(Vector@<$T, $N> $i, unsigned at) { return ++$i[at % $N]; }""",
                    body="$array\nh += get@($a, x);\nh += $a[x % $N];"),
})

KINDS = INDEXED + PASSED
