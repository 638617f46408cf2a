"""Cases for regfix-long-parameter-list."""

from ..recipes import recipe
from .random_body import random_bodies

CHECK = "long-parameter-list"
TYPES = ["unsigned", "int", "u8", "i8", "short", "u16", "i64", "u64", "bool", "const unsigned"]


def signature(case):
    """Most arguments are converted, which braces would not do unasked."""
    rng = case.rng
    names = [f"p{k}" for k in range(rng.randint(7, 9))]
    names[rng.randrange(2, 7)] = rng.choice(["args", "p", "other"])
    types = ["unsigned", "unsigned"] + rng.choices(TYPES, k=len(names) - 2)
    sum_ = "".join(f" + unsigned({name}) * {65599 + 1234 * k}" for k, name in enumerate(names))
    return dict(
        list=", ".join(map(" ".join, zip(types, names))), names=", ".join(names),
        type_list=", ".join(types), sum="1" + sum_,
        rest=", ".join(rng.choice(["x", "y", "x >> 9", "y * 3ull", "n", "-n", "'a'", "n * 2.5"])
                       for _ in names[2:]),
        from_host=", ".join(f"n * {rng.randrange(200)}" for _ in names))


OUTER = "$D unsigned outer@($list) {\n$it\nreturn inner@($names) + p1;\n}"
FROM_KERNEL = dict(home="kernel", parameters=", $list", arguments="out, in, n, $from_host",
                   body="h += inner@($names) ^ x;")

INNER = dict(it="", inner="unsigned inner@($list) {\n$change\nreturn $sum;\n}", change="",
             helpers="$D $inner", body="h += inner@(x, y, $rest);")

BUNDLE = recipe(CHECK, "bundle", INNER, compose=signature, hits={
    "one": {},
    "noinline": dict(helpers="static __device__ __noinline__ $inner"),
    "chain": dict(helpers="$D $inner\n" + OUTER, body="h += outer@(x, y, $rest);"),
    "kernel": dict(FROM_KERNEL, launcher="`direct|template`"),
    "prototype": dict(helpers="$D unsigned inner@($type_list);\n$D $inner"),
    "template": dict(helpers="template <class Item> __device__ unsigned inner@(Item item, $list) "
                             "{ return $sum + item; }",
                     body="h += inner@(x, x, y, $rest) ^ inner@(u8(y), y, x, $rest);"),
    "method": dict(helpers="struct Summer@ {\nunsigned args;\n__device__ $inner\n};",
                   change="p0 += this->args;", body="h += Summer@{y}.inner@(x, y, $rest);"),
    "conditional": dict(body="unsigned s = x;\nh += y % 2 && inner@(s++, y, $rest) % 2;\nh += s;"),
}, misses={
    "modified": dict(helpers="$D $inner\n" + OUTER, change="p1 += p0;",
                     body="h += outer@(x, y, $rest);"),
    "reordered": dict(helpers="$D $inner\n" + OUTER, it="p0 ^= p1;",
                      body="h += outer@(x, y, $rest) + inner@(y, x, $rest);"),
    "hides-member": dict(
        helpers="struct Summer@ {\nunsigned args;\n__device__ $inner\n};",
        change="if (p0 % 2) return args;", body="h += Summer@{y}.inner@(x, y, $rest);"),
    "captured": dict(change="auto get = [=]() mutable { return ++p0; };\np1 += get();"),
    "address-taken": dict(body="unsigned (*sum)($type_list) = inner@;\n"
                               "h += sum(x, y, $rest) + inner@(y, x, $rest);"),
    "macro-call": dict(types="#define CALL@(word) inner@(word, y, $rest)",
                       body="h += CALL@(x) + inner@(y, x, $rest);"),
    "call-under-ifdef": dict(body="h += inner@(x, y, $rest);\n#ifdef WIDE\n"
                                  "h += inner@(y, x, $rest);\n#endif"),
    "launched-elsewhere": dict(FROM_KERNEL, needs="second", launcher="second"),
    "launched-by-macro": dict(FROM_KERNEL, launcher="macro"),
})

BIASED = dict(inner="unsigned inner@($list, int bias = 9) { return $sum + bias; }",
              it="h += inner@(y, x, $rest, n);")

# After the rewrite a call has fewer arguments, so another function may suit it.
OVERLOADED = recipe(CHECK, "bundle-overload", dict(
    INNER, form="by const reference", other="", helpers="$D $inner\n$other",
    body="h += inner@(x, y, $rest);\n$it",
), compose=signature, hits={
    "default-argument": BIASED,
    "default-in-prototype": dict(BIASED, helpers="""
        $D unsigned inner@($type_list, int = 9);
        $D unsigned inner@($list, int bias) { return $sum + bias; }"""),
    "shorter": dict(other="$D unsigned inner@(Pair) { return 5; }", it="h += inner@(Pair{x, y});"),
    "both-long": dict(other="$D unsigned inner@($list, Pair pair) { return $sum ^ pair.first; }",
                      it="h += inner@(y, x, $rest, Pair{x, y});"),
}, misses={
    "braces": dict(other="$D unsigned inner@(Pair) { return 5; }", it="h += inner@({x, y});"),
    "template": dict(other="template <class Item> __device__ unsigned inner@(Item &&) "
                           "{ return 5; }", it="h += inner@(x);"),
    "converts": dict(it="h += inner@(x);", other="""
        struct Any@ { template <class Item> __device__ Any@(const Item &) {} };
        $D unsigned inner@(Any@) { return 5; }"""),
    "same-count": dict(other="$D unsigned inner@($list, Pair) { return 5; }",
                       inner=BIASED["inner"], it="h += inner@(y, x, $rest, Pair{x, y});"),
    "other-namespace": dict(it="h += inner@(x);", other="""
        namespace other@ {
          template <class Item> __device__ unsigned inner@(Item &&) { return 5; }
        }
        using namespace other@;"""),
    "inherited": dict(body="h += Derived@().inner@(x, y, $rest);", helpers="""
        struct Base@ { __device__ $inner };
        struct Derived@ : Base@ {
          using Base@::inner@;
          template <class Item> __device__ unsigned inner@(Item &&) { return 5; }
        };"""),
    "under-ifdef": dict(other="""
        #ifdef WIDE
        template <class Item> __device__ unsigned inner@(Item &&) { return 5; }
        #endif"""),
})

# Only packed into a struct do these fit into the registers of a call, so "by value" wins.
PACKED = recipe(CHECK, "bundle", dict(
    needs="measured rdc", list=", ".join(f"u8 p{k}" for k in range(40)),
    sum=" ^ ".join(f"p{k} * {65599 + 1234 * k}u" for k in range(40)),
    bytes=", ".join(f"{'xy'[k % 2]} >> {k // 2}" for k in range(40)), home="`kernel|function`",
    helpers="__device__ __noinline__ unsigned inner@($list) { return $sum; }",
    body="h += inner@($bytes);",
), weight=60, hits={"packed": {}})

KINDS = BUNDLE + OVERLOADED + PACKED + random_bodies(CHECK, "calls", 2)
