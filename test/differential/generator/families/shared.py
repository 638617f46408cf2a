"""Cases for regfix-shared-local."""

from ..recipes import recipe

CHECK = "shared-local"
BINS = dict(
    N="`8|9|12|16`", T="`unsigned|unsigned|int|u8|short|u64`", it="",
    array="$T $a[$N] = `{}|{0}|{1, 2, 3}|{$T(x), $T(y)}`;", bins="$a",
    count="#pragma unroll 1\nfor (int $i = 0; $i < n; ++$i) $bins[(x >> $i) % $N] += y >> $i;",
    body="$array\n$count\n$it\nh += $bins[x % $N] * 65599u + $bins[y % $N];")
# The tool does not follow calls of destructors and lambdas to their kernels.
IN_SIGHT = "`kernel|kernel|function|header|template|method`"
STATE = dict(types="struct State@ { $T bins[$N]; };", bins="$a.bins",
             array="State@ $a;\nfor (int d = 0; d < $N; ++d) $a.bins[d] = d;")

OBJECT = recipe(CHECK, "shared", dict(BINS, launcher="`direct|direct|template|macro`"), hits={
    "column": {},
    "bounds": dict(bounds="__launch_bounds__(128)", launcher="`direct|second`"),
    "sizeof": "h += sizeof $a + sizeof($a[0]);",
    "passed": dict(helpers="$D void put@($T *to, unsigned at) { to[at] ^= at; }",
                   it="put@($a, y % $N);"),
    "range-for": "for (auto &bin : $a) bin += 1u;",
    "struct": STATE,
    "matrix": dict(array="$T $a[2][$N] = {};", bins="$a[y % 2]"),
    "each-pass": dict(body="""
        for (int pass = 0; pass < n; ++pass) {
          $array
          $a[(x >> pass) % $N] += y;
          h = h * 65599 + $a[x % $N];
        }"""),
    "two": "$T $b[$N] = {};\n$b[y % $N] = $a[x % $N];\nh += $b[(y >> 1) % $N];",
    "barrier": dict(home="kernel", it="""
        __shared__ unsigned $b[128];
        $b[t] = $a[y % $N];
        $barrier
        $a[x % $N] ^= $b[t ^ 31];"""),
    "clashing-names": "const unsigned ${a}_rows = y % 5;\nh += ${a}_rows + sizeof $a;",
    "scalar": dict(needs="named", it="$T $b = y;\n$b += $a[1] ^ x;\nh += $b;"),
}, misses={
    "decltype-copy": dict(STATE, it="""
        decltype($a) $b = $a;
        $a.bins[x % $N] += 9u;
        h += $b.bins[x % $N];"""),
    "captured-by-value": "auto get = [=] { return $a[x % $N]; };\n$a[x % $N] += 9u;\nh += get();",
    "neighbour": "$T *p = &$a[x % ($N - 1)];\np[1] = 5;",
    "macro-body": "AT($a, y % $N) = 5;",
    "aligned": dict(T="u8", N="16", array="alignas(16) u8 $a[16] = {};",
                    it="h += size_t($a) % 16;"),
    "constructor": dict(STATE, types="struct State@ { $T bins[$N] = {4, 5, 6}; };",
                        array="State@ $a;"),
    "destructor": dict(STATE, types="""
        struct State@ {
          $T bins[$N];
          unsigned *sum;
          __device__ ~State@() { *sum += bins[1]; }
        };""", body="{\n$array\n$a.sum = &h;\n$count\n}"),
    "recursion": dict(N="8", T="unsigned", body="h += nest@(x, y, n - 3);", helpers="""
        $D unsigned nest@(unsigned x, unsigned y, int depth) {
          $array
          $a[x % $N] += y;
          const unsigned inner = depth ? nest@(y, x + 1, depth - 1) : 0;
          return inner * 65599 + $a[x % $N];
        }"""),
    "nearly-full": dict(home="kernel", T="unsigned", block="128", exchange="", it="""
        __shared__ unsigned $b[11500];
        $b[t * 89] = x;
        $barrier
        h += $b[(t ^ 1) * 89];"""),
})

# A padded row is aligned only if the rewrite sees to it.
BYTES = recipe(CHECK, "bytes", dict(
    BINS, form="row", launcher="direct", T="u8", N="`40|48`", W="`unsigned|u64`",
    home=IN_SIGHT, align="alignas($W)",
    fill="for (int d = 0; d < $N / sizeof($W); ++d) (($W *)$a)[d] = x * (y + d);",
    array="$align u8 $a[$N];\n$fill",
), hits={
    "words": {},
    "aligned": dict(align="`alignas(16)|__align__(16)|alignas(8)`"),
    "vectors": dict(N="48", align="alignas(16)",
                    fill="for (int d = 0; d < 3; ++d) ((uint4 *)$a)[d] = {x, y, x * d, 5};"),
    "read-as-bytes": dict(T="unsigned", N="24", array="$T $a[$N] = {x, y};",
                          it="h += ((u8 *)$a)[y % 96];"),
    "aligned-elements": dict(T="unsigned", N="`25|27`", array="alignas(16) $T $a[$N] = {};"),
}, misses={
    "cast-in-callee": dict(
        align="alignas(8)", fill="for (int d = 0; d < $N / 8; ++d) put@($a, d, x * (y + d));",
        helpers="$D void put@(void *to, int at, u64 word) { ((u64 *)to)[at] = word; }"),
    "cast-under-ifdef": dict(align="alignas(8)", W="unsigned",
                             it="#ifdef WIDE\n((u64 *)$a)[y % 5] = x;\n#endif"),
    "through-integer": dict(align="alignas(8)", W="unsigned", it="*(u64 *)(size_t($a) + 8) = x;"),
    "alignof": dict(align="alignas(16)", it="h += __alignof__($a);"),
})

# Each near miss has a launch with more threads than the obvious one. Sizes come from unknown()
# rather than n, whose range would be refused for another reason: not all callers are in sight.
NARROW, WIDE = "kernel@<<<1, 64>>>(out, in, n);", "kernel@<<<1, 128>>>(out, in, n);"
ELSEWHERE = dict(needs="second", header="$signature;\nRun again@;",
                 launch=NARROW + "\nagain@(out, in, n);",
                 second="void again@(unsigned *out, const unsigned *in, int n) { $again }")

LAUNCH = recipe(CHECK, "block", dict(
    BINS, home="`kernel|kernel|function|method`", launcher="direct",
), hits={
    "constant": dict(types="constexpr int kThreads@ = `32|96|256`;", block="kThreads@"),
    "macro": dict(types="#define THREADS@ `32 + 32|128`", block="THREADS@"),
    "dim3": dict(setup="const dim3 block(`8|16`, 4, `1|2`);", block="block"),
    "two-launches": dict(launch=f"{NARROW}\n{WIDE}"),
    "range": dict(block="n > 3 ? 128 : 64"),
    "dynamic-shared": dict(block="64, 1024"),
}, misses={
    "run-time": dict(launch=NARROW + "\nkernel@<<<1, unknown(160)>>>(out, in, n);"),
    "shift-right": dict(setup="const int coarse = 256 >> unknown(1);", block="16384 / coarse"),
    "wraps": dict(setup="const u8 threads = (unknown(1) & 1) * 32 - 160;", block="threads"),
    "unsigned-division": dict(block="((unknown(1) & 1) - 2) / 33554431u"),
    "dim3-changed": dict(setup="dim3 block(64);\nblock.y = 2;", block="block"),
    "changed-by-callee": dict(between="static void widen@(int &threads) { threads *= 2; }",
                              setup="int threads = 64;\nwiden@(threads);", block="threads"),
    "pointer": dict(launch=NARROW + "\nauto *wide = kernel@;\nwide<<<1, 128>>>(out, in, n);"),
    "launch-api": dict(launch=NARROW + """
        void *list[] = {&out, &in, &n};
        cudaLaunchKernel((void *)kernel@, 1, 128, list, 0, 0);"""),
    "under-ifdef": dict(launch=f"{NARROW}\n#ifdef WIDE\n{WIDE}\n#endif"),
    "second-kernel": dict(home="function", launch=NARROW + "\nother@<<<1, 128>>>(out, in, n);",
                          between="""
        __global__ void other@(unsigned *out, const unsigned *in, int n) {
          out[THREAD] += work@(in[THREAD], in[THREAD + 9], n);
        }"""),
    "second-file": dict(ELSEWHERE, again=WIDE),
    "pasted-name": dict(ELSEWHERE, again="WIDE@(ker);", header=ELSEWHERE["header"] + """
        #define WIDE@(stem) stem##nel@<<<1, 128>>>(out, in, n)"""),
    "skipped-header": dict(
        needs="skipped-header", between="Run again@;",
        launch=NARROW + "\n#ifdef WIDE\nagain@(out, in, n);\n#endif",
        wide="void again@(unsigned *out, const unsigned *in, int n) { " + WIDE + " }"),
    "dynamic-shared-elsewhere": dict(
        ELSEWHERE, T="unsigned", bounds="__launch_bounds__(128)", exchange="",
        again="kernel@<<<1, 128, 46000>>>(out, in, n);"),
})

ASSIGNED = recipe(CHECK, "dim3", dict(
    BINS, form="column", home="kernel", launcher="direct", T="`unsigned|short`", N="24",
    types="constexpr int kThreads@ = 64;", block="block", made="dim3 block;",
    linkage="static",
    setup="$made\nblock.x = `64|kThreads@`;\n$then", then="",
), hits={
    "x": {},
    "x-and-y": dict(then="block.`y|z` = 2;"),
    "twice": dict(then="if (unknown(1)) block.x = 128;"),
    "made-with-y": dict(made="dim3 block(1, 2);"),
    "made-wider": dict(setup="dim3 block(128);\nif (unknown(0)) block.x = kThreads@;"),
}, misses={
    "multiplied": dict(then="block.x *= 2;"),
    "run-time": dict(then="block.x = unknown(128);"),
    "from-itself": dict(then="block.x = block.x + 64;"),
    "whole": dict(then="block = dim3(128);"),
    "by-reference": dict(then="unsigned &width = block.x;\nwidth = 128;"),
    "by-lambda": dict(then="[&] { block.y = 2; }();"),
    "result-assigned": dict(then="(block.x = 32) *= 4;"),
    "under-ifdef": dict(then="#ifdef WIDE\nblock.y = 2;\n#endif"),
})

KINDS = OBJECT + BYTES + LAUNCH + ASSIGNED
