"""Cases for regfix-parameter-copy."""

from ..recipes import recipe

CHECK = "parameter-copy"
TABLE = "struct Table@ {\n$T words[$N];\n$members\n};"
OVERLOADS = """
    __device__ unsigned get(unsigned at) const { return words[at % $N]; }
    __device__ unsigned get(unsigned at) { return words[at % $N] + 1u; }"""
COMMON = dict(types=TABLE, members="", N="`12|16`", it="", qualifier="`|const `")

KERNEL = recipe(CHECK, "grid-constant", dict(
    COMMON, home="kernel", parameters=", ${qualifier}Table@ $a", arguments="out, in, n, table",
    helpers="$D unsigned get@(const Table@ &from, unsigned at) { return from.words[at % $N]; }",
    setup="Table@ table = {};\nfor (int d = 0; d < $N; ++d) table.words[d] = d * d + n;",
    body="$it\nh += get@($a, x) + $a.words[y % $N];",
), weight=2, hits={
    "helper": {},
    "method": dict(members="__device__ unsigned get(unsigned at) const { return words[at % $N]; }",
                   it="h += $a.get(x >> 4);"),
    "pointer": "const $T *p = $a.words;\nh += p[x % 3];",
}, misses={
    "written": dict(qualifier="", it="$a.words[y % $N] = x;"),
    "written-by-method": dict(qualifier="", it="$a.put(y);",
                              members="__device__ void put(unsigned at) { words[at % $N] = 99; }"),
    "mutable": dict(members="mutable unsigned uses;", it="$a.uses += x;\nh += $a.uses;"),
    "overload": dict(qualifier="", members=OVERLOADS, it="h += $a.get(x);"),
})

GET = "unsigned get@(${qualifier}Table@ $b, unsigned at$more)"
GET_BODY = " {\n$it\nreturn $b.words[at % $N];\n}"
ALIASED = dict(more=", $T *place", use="h += get@($a, x, &$a.words[x % $N]);")

CALLED = dict(
    COMMON, get=GET, get_body=GET_BODY, more="", helpers="$D $get$get_body",
    local="Table@ $a = {{$T(x), $T(y), 3, $T(x >> 7)}};", use="h += get@($a, x);",
    body="$local\n$use")

FUNCTION = recipe(CHECK, "reference", CALLED, hits={
    "function": {},
    "noinline": dict(helpers="static __device__ __noinline__ $get$get_body"),
    "prototype": dict(helpers="$D unsigned get@(Table@, unsigned);\n$D $get$get_body"),
    "template": dict(helpers="template <class Table> __device__ unsigned "
                             "get@(${qualifier}Table $b, unsigned at)$get_body"),
    "method": dict(helpers="struct Reader@ {\n__device__ $get const$get_body\n};",
                   use="h += Reader@().get@($a, x);"),
    "temporary": dict(local="", use="h += get@(Table@{{$T(x), $T(y), 5}}, x);"),
    "changed-between": dict(use="h += get@($a, x);\n$a.words[1] = 9;\nh += get@($a, 1) * 3;"),
}, misses={
    "written": dict(qualifier="", it="$b.words[1] += at;", use="h += get@($a, x) + $a.words[1];"),
    "overload": dict(qualifier="", members=OVERLOADS, it="at += $b.get(at);"),
    "aliased": dict(ALIASED, it="*place += 1u;"),
    "destructor-writes": dict(ALIASED, it="{ Visit@ visit{place}; }", types=TABLE + """
        struct Visit@ {
          $T *count;
          __device__ ~Visit@() { *count += 1u; }
        };"""),
    "constructor-writes": dict(ALIASED, it="Visit@ visit(place);", types=TABLE + """
        struct Visit@ {
          __device__ Visit@($T *count) { *count += 1u; }
        };"""),
    "operator-writes": dict(ALIASED, it="Visit@{place} << 1;", types=TABLE + """
        struct Visit@ {
          $T *count;
          __device__ void operator<<(unsigned step) const { *count += step; }
        };"""),
    "lambda-writes": dict(helpers="template <class Visit> __device__ $get$get_body",
                          more=", Visit visit", it="visit();",
                          use="h += get@($a, x, [&] { $a.words[x % $N] += 1u; });"),
    "compared": dict(more=", const Table@ *other", it="at += &$b == other;",
                     use="h += get@($a, x, &$a);"),
    "copy-constructor": dict(members="""
        __device__ Table@(unsigned word) : words{$T(word), 2, 3} {}
        __device__ Table@(const Table@ &other) : words{other.words[1], other.words[0]} {}""",
                             local="Table@ $a(y);"),
    "function-pointer": dict(use="unsigned (*get)(Table@, unsigned) = get@;\nh += get($a, x);"),
    "other-thread-writes": dict(home="kernel", block="64", body="""
        __shared__ Table@ $a;
        if (t < $N) $a.words[t] = x;
        __syncthreads();
        h += get@($a, y, t < $N ? &$a.words[t] : nullptr);""", more=", $T *place",
                                get_body=""" {
        $barrier
        if (place) *place = 1;
        $barrier
        return $b.words[at % $N];
        }"""),
})

OVERLOADED = recipe(CHECK, "reference-overload", dict(
    CALLED, form="const reference", other="", helpers="$D $get$get_body\n$other",
), hits={
    "default-argument": dict(more=", int step = 3", it="at += step;",
                             use="h += get@($a, x) + get@($a, y, n);"),
    "default-table": dict(get="unsigned get@(unsigned at, Table@ $b = Table@{{4, 5, 6}})",
                          use="h += get@(x) + get@(y, $a);"),
    "shorter": dict(other="$D unsigned get@(Table@ &) { return 5; }",
                    use="h += get@($a, x) + get@($a);"),
}, misses={
    # By value the first argument is a tie, and the second decides.
    "non-const": dict(other="$D unsigned get@(Table@ &, int) { return 5; }"),
    "rvalue": dict(other="$D unsigned get@(Table@ &&, int) { return 5; }",
                   use="h += get@(Table@($a), x);"),
    "by-default": dict(other="$D unsigned get@(Table@ &, int, int = 0) { return 5; }"),
    "template": dict(other="template <class Item> __device__ unsigned get@(Item &&, unsigned) "
                           "{ return 5; }"),
    "other-namespace": dict(other="""
        namespace other@ {
          template <class Item> __device__ unsigned get@(Item &&, unsigned) { return 5; }
        }
        using namespace other@;"""),
    "default-is-written": dict(
        types=TABLE + "\n__device__ Table@ tables@[512];", it="tables@[THREAD].words[at % $N] = 9;",
        get="unsigned get@(unsigned at, Table@ $b = tables@[THREAD])", home="kernel",
        launcher="direct", use="h += get@(x);"),
})

KINDS = KERNEL + FUNCTION + OVERLOADED
