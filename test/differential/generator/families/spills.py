"""Cases for regfix-register-spill, which only a measured run raises."""

from ..recipes import recipe

# With no number of blocks to lower, the spills can only move.
CAPPED = dict(bounds="__launch_bounds__(1024)", N="62")

KINDS = recipe("register-spill", "spill", dict(
    home="kernel", launcher="`direct|template`", N="`36|40`", it="", body="""
        unsigned $a[$N];
        #pragma unroll
        for (int $i = 0; $i < $N; ++$i) $a[$i] = in[t + 8 * $i];
        #pragma unroll 1
        for (int pass = 0; pass < n; ++pass) {
          #pragma unroll
          for (int $i = 0; $i < $N; ++$i) $a[$i] += $a[($i + `3|7|11`) % $N] * y;
          $it
        }
        #pragma unroll
        for (int $i = 0; $i < $N; ++$i) h = h * 65599 + $a[$i];""",
), weight=15, hits={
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
