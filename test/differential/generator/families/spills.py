"""Cases for regfix-register-spill, which only a measured run raises."""

from ..recipes import recipe

CHECK = "register-spill"
# With no number of blocks to lower, the spills can only move.
CAPPED = dict(bounds="__launch_bounds__(1024)", N="62")

CROWDED = dict(
    home="kernel", launcher="`direct|template`", N="`36|40`", it="", body="$crowd",
    passes="int pass = 0; pass < n; ++pass", outer="", close="", crowd="""
        unsigned $a[$N];
        #pragma unroll
        for (int $i = 0; $i < $N; ++$i) $a[$i] = in[t + 8 * $i];
        $outer
        #pragma unroll 1
        for ($passes) {
          #pragma unroll
          for (int $i = 0; $i < $N; ++$i) $a[$i] += $a[($i + `3|7|11`) % $N] * y;
          $it
        }
        $close
        #pragma unroll
        for (int $i = 0; $i < $N; ++$i) h = h * 65599 + $a[$i];""")

BOUNDED = recipe(CHECK, "spill", CROWDED, weight=15, hits={
    "bounds": dict(bounds="__launch_bounds__(`256, 8|128, 16`)", launcher="`direct|second`"),
    "bounds-macro": dict(types="#define BLOCKS@ 8", bounds="__launch_bounds__(256, BLOCKS@)"),
    "capped": CAPPED,
    "capped-barrier": dict(CAPPED, it="$barrier"),
}, misses={
    "unbounded": dict(bounds="__maxnreg__(32)"),
    "dynamic-shared": dict(CAPPED, block="128, 48000", exchange="", it="""
        extern __shared__ unsigned stage[];
        stage[t * 90] = $a[0];
        $barrier
        h += stage[(t ^ 1) * 90];
        $barrier"""),
    "recursion": dict(CAPPED, it="h += nest@(x % 4);", helpers="""
        $D unsigned nest@(unsigned depth) { return depth ? nest@(depth - 1) * 3 ^ depth : 1; }"""),
})

# Each near miss has a launch that bounds for the obvious one would refuse.
NARROW, WIDE = "kernel@<<<1, 64>>>(out, in, n);", "kernel@<<<1, 1024>>>(out, in, n);"

UNBOUNDED = recipe(CHECK, "add-bounds", dict(
    CROWDED, needs="maxrregcount", form="added bounds", exchange="",
), weight=8, hits={
    # Too large an array for shared memory to be tried instead.
    "known": dict(N="72"),
    "two-launches": dict(launch=f"{NARROW}\nkernel@<<<1, dim3(16, 8, 2)>>>(out, in, n);",
                         launcher="direct"),
    "run-time": dict(block="unknown(1024)"),
}, misses={
    "under-ifdef": dict(launcher="direct", launch=f"{NARROW}\n#ifdef WIDE\n{WIDE}\n#endif"),
    "macro-changes": dict(block="THREADS@", types="""
        #ifdef WIDE
        #define THREADS@ 1024
        #else
        #define THREADS@ 64
        #endif"""),
    "pointer": dict(launcher="direct",
                    launch=NARROW + "\nauto *wide = kernel@;\nwide<<<1, 1024>>>(out, in, n);"),
    "second-file": dict(
        needs="maxrregcount second", launcher="direct", header="$signature;\nRun again@;",
        launch=NARROW + "\nagain@(out, in, n);",
        second="void again@(unsigned *out, const unsigned *in, int n) { " + WIDE + " }"),
})

# The fix knows one opening of a kernel, which is not that of kernel.py.
EACH = "each@<<<$grid, kThreads@>>>(out, in, n, count);"

SMALLER = recipe(CHECK, "smaller-block", dict(
    CROWDED, form="smaller block", launcher="direct", N="62", body="", after="",
    wrong_form="smaller block", grid="(count + kThreads@ - 1) / kThreads@",
    guard="if (id >= count) return;\n{",
    teardown="const int count = unknown(`700|1000`);\n" + EACH + "\n$after", between="""
        `constexpr|static const` int kThreads@ = 1024;
        __global__ void __launch_bounds__(kThreads@)
        each@(unsigned *out, const unsigned *in, int n, int count) {
          const int id = `blockIdx.x * blockDim.x|blockDim.x * blockIdx.x` + threadIdx.x;
          $guard
            const unsigned t = id;
            unsigned y = in[t + 512], h = 7;
            $crowd
            out[t] += h;
          }
        }""",
), weight=8, hits={
    "returns": {},
    "encloses": dict(guard="if (id < count) {"),
}, misses={
    "thread-index": "h += `threadIdx.x|blockIdx.x|blockDim.x|gridDim.x`;",
    "index-in-callee": dict(helpers="$D unsigned place@() { return THREAD; }", it="h += place@();"),
    "index-under-ifdef": "#ifdef WIDE\nh += threadIdx.x;\n#endif",
    "one-block": dict(grid="1"),
    "constant-read": dict(after="note(kThreads@);"),
    "read-under-ifdef": dict(after="#ifdef WIDE\nnote(kThreads@);\n#endif"),
    "unguarded": dict(guard="{"),
    "count-changes": dict(guard="if (id >= (count += 24)) return;\n{"),
})

KINDS = BOUNDED + UNBOUNDED + SMALLER
