"""Cases for regfix-missing-forceinline."""

from ..recipes import recipe

STEP = "void step@(Pair &pair, $T word)"

KINDS = recipe("missing-forceinline", "inline", dict(
    step=STEP, it="", helpers="$specifiers $step$definition", specifiers="$D",
    definition=" {\npair.first = pair.first * 3 + word;\n$it\npair.second ^= pair.first;\n}",
    use="step@($a, y);", body="Pair $a = {x, h};\n$use\nh += $a.first * 3 + $a.second;",
), hits={
    "plain": {},
    "noinline": dict(specifiers="static `__device__ __noinline__|__noinline__ __device__`"),
    "inline": dict(specifiers="`inline __device__|__host__ __device__ inline`"),
    "prototype": dict(helpers="$specifiers $step;\n$specifiers $step$definition",
                      specifiers="static __device__ __noinline__"),
    "template": dict(specifiers="template <class Item> __device__ __noinline__",
                     step="void step@(Pair &pair, Item word)",
                     use="step@($a, y);\nstep@($a, u8(x));"),
    "method": dict(helpers="struct Stepper@ {\n__device__ __noinline__ $step$definition\n};",
                   use="Stepper@().step@($a, y);"),
    "barrier": dict(specifiers="static __device__ __noinline__", it="$barrier"),
    "static-local": dict(it="__shared__ unsigned seen[128];\nseen[THREAD] = pair.first;\n"
                            "$barrier\npair.first += seen[THREAD ^ 1];"),
}, misses={
    "recursive": "if (word % 4) step@(pair, word / 4 % 16);",
    "mutual": dict(helpers="""
        $D $step;
        $D void back@(Pair &pair, $T word) { if (word % 4) step@(pair, word / 4 % 16); }
        $D $step$definition""", it="back@(pair, word);"),
    "virtual": dict(helpers="""
        struct Base@ {
          __device__ virtual $step { pair.first += word; }
        };
        struct Derived@ : Base@ {
          __device__ $step override$definition
        };""", use="Base@ base;\nDerived@ derived;\n(x % 2 ? base : derived).step@($a, y);"),
    "address-taken": dict(use="auto *step = step@;\nstep($a, y);\nstep@($a, x);"),
    "macro": dict(types="#define COLD@ __device__ __noinline__", specifiers="static COLD@"),
    "called-by-host-file": dict(
        home="kernel", launcher="direct", specifiers="HD", between="unsigned on_host@();",
        setup="note(on_host@());", host="""
            $step;
            unsigned on_host@() {
              Pair pair = {1, 2};
              step@(pair, 3);
              return pair.second;
            }"""),
    "called-by-other-file": dict(
        needs="rdc second", home="kernel", launcher="direct", specifiers="__device__",
        header="void again@(unsigned *out);", teardown="again@(out);", second="""
            __device__ $step;
            __global__ void other@(unsigned *out) {
              Pair pair = {*out, 2};
              step@(pair, 3);
              *out = pair.second;
            }
            void again@(unsigned *out) { other@<<<1, 1>>>(out); }"""),
})
