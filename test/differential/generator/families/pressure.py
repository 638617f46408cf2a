"""Cases that are short of registers, which only a measured run notices."""

from ..recipes import recipe
from .spills import CROWDED

NESTED = 6
# What one counter saves is lost in the noise of ptxas, so there are several. They differ between
# threads, or they would be in the uniform registers.
OUTER = "".join(f"#pragma unroll 1\nfor ($W o{k} = x >> {k} & 1 | 2; o{k} < (n & 7); ++o{k}) {{\n"
                f"h = h * 3 + o{k};\n" for k in range(NESTED))

# No fix of regfix-register-spill applies to this cap, so the counters have to give way.
COUNTER = recipe("register-pressure", "counter", dict(
    CROWDED, form="int counter", launcher="direct",
    bounds="__maxnreg__(32)", N="16", W="`i64|long|size_t`",
    outer=OUTER, close="}\n" * NESTED, passes="$W pass = y & 1; pass < (n & 7); ++pass",
    it="h = h * 65599 + in[pass ^ t];",
), weight=8, hits={
    "index": {},
    "wide-uses": "h = h * 65599 + ((pass ^ 5) * 2000000000 >> 29);",
    "unsigned-uses": dict(W="size_t", it="h = h * 3 + ((pass ^ 1) - 3 >> 40) + (pass > n - 9);"),
    "overload": dict(W="i64", it="h = h * 65599 + get@(pass);", helpers="""
        $D unsigned get@(int word) { return word; }
        $D unsigned get@(i64 word) { return word + 9; }"""),
}, misses={
    "wide-bound": dict(passes="$W pass = 0; pass < n * 1000000000ll; pass += 1000000000",
                       it="h = h * 65599 + (pass >> 20);"),
    "wide-start": dict(W="i64", passes="i64 pass = n * -1000000000ll; pass < n; pass += 999999999",
                       it="h = h * 65599 + (pass >> 20);"),
    "last-step": dict(passes="$W pass = 2147483640; pass <= 2147483642 + (n & 5); ++pass",
                      it="h = h * 65599 + pass;"),
    "sizeof": "h = h * 65599 + in[pass ^ t] + sizeof pass;",
    "macro": dict(types="#define HIGH@ ((pass ^ 5) << 33 >> 31)", it="h = h * 65599 + HIGH@;"),
    "under-ifdef": "h += in[pass ^ t];\n#ifdef WIDE\nh += (pass ^ 5) << 33 >> 31;\n#endif",
})

# Without the barriers, ptxas would start the loads of both arrays together, and spill as much.
LONG_LIVED = recipe("shared-local", "long-lived", dict(
    CROWDED, needs="measured", form="", launcher="direct", N="18", bounds="__maxnreg__(32)",
    loads=", ".join(f"(in + t)[{600 + 9 * k}]" for k in range(16)),
    uses="\n".join(f"h = h * 65599 + $b[{k}];" for k in range(16)), body="""
        unsigned $b[16] = {$loads};
        $b[0] ^= x;
        __syncthreads();
        $crowd
        out[t] += h;
        __syncthreads();
        $uses""",
), weight=8, hits={
    "kept": {},
    "updated": "$b[3] += $b[7] ^ y;",
    "looped": dict(uses="#pragma unroll\n"
                        "for (int $i = 0; $i < 16; ++$i) h = h * 65599 + $b[$i];"),
}, misses={
    "captured": "auto get = [=] { return $b[3]; };\n$b[3] += 9u;\nh += get();",
    "wider-under-ifdef": dict(launch="""
        kernel@<<<1, 64>>>(out, in, n);
        #ifdef WIDE
        kernel@<<<1, 128>>>(out, in, n);
        #endif"""),
})

KINDS = COUNTER + LONG_LIVED
