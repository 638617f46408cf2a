"""Cases whose premises a later commit breaks, in a way that only their own text can say.

`$later` is the body of a new kernel, and `$setting` a macro that another build defines.
"""

from ..recipes import recipe

SETTING = "#ifndef SIZE@\n#define SIZE@ `8|12`\n#endif"
SIZED = dict(types=SETTING, N="SIZE@", T="`unsigned|int|short|u64`", setting="SIZE@=`5|24|200`")
FILL = "for (int d = 0; d < $N; ++d) $a[d] = x * d + y;"
BINS = "$T $a[$N];\n" + FILL + """
    #pragma unroll 1
    for (int $i = 0; $i < n; ++$i) $a[(x >> $i) % $N] ^= y >> $i;
    h += $a[x % $N] * 65599u + $a[y % $N];"""
WINDOW = """
    $T $a[$N];
    const int count = $N - n % 3;
    for (int $i = 0; $i < count; ++$i) $a[$i] = x * $i + y;
    for (int $i = 0; $i < count; ++$i) h = h * 65599 + $a[$i];"""
IN_SIGHT = "`kernel|kernel|function|namespace`"

SETTINGS = recipe("dynamic-index", "sized", SIZED, weight=3, hits={
    "chain": dict(body=BINS),
    "loop": dict(body=WINDOW),
    "typed": dict(body=BINS, N="8", T="WORD@", setting="WORD@=`u64|u8`",
                  types="#ifndef WORD@\n#define WORD@ unsigned\n#endif"),
}) + recipe("shared-local", "sized-shared", dict(SIZED, body=BINS, home=IN_SIGHT), weight=3, hits={
    "array": {},
    "bounded": dict(bounds="__launch_bounds__(128)"),
    "block": dict(N="12", block="SIZE@ * 8", setting="SIZE@=`4|32|64`"),
    "block-and-bounds": dict(N="24", block="SIZE@ * 8", bounds="__launch_bounds__(SIZE@ * 8)",
                             launcher="direct", setting="SIZE@=`4|32|64`"),
})

# The helpers that the fixes edit get a longer array, or memory that threads share.
LONGER = "unsigned big[20];\nfor (int d = 0; d < 20; ++d) big[d] = x + d;\n"
SHARED = """
    __shared__ $holder;
    if (t < 8) $bins[t] = 0;
    __syncthreads();
    if (t < 8) $use
    __syncthreads();
    h = $bins[t % 8];"""
CALLERS = recipe("dynamic-index", "new-caller", dict(
    home="kernel", N="8", body="unsigned $a[8];\n" + FILL + "\n$it\n$dump",
    holder="unsigned common[8]", bins="common",
), weight=2, hits={
    "longer-chain": dict(
        helpers="$D unsigned at@(const unsigned *from, unsigned k) { return from[k]; }",
        it="h += at@($a, y % 8);", later=LONGER + "h = at@(big, y % 20);"),
    "longer-loop": dict(
        helpers="""
        $D void scale@(unsigned *to, int count) {
          for (int k = 0; k < count; ++k) to[k] *= k + 3;
        }""", it="scale@($a, n);", later=LONGER + "scale@(big, n + 12);\nh = big[y % 20];"),
    "shared-array": dict(
        helpers="$D void put@(unsigned *to, unsigned k, unsigned word) { to[k] = word; }",
        it="put@($a, y % 8, x);", use="put@(common, t, x);", later=SHARED),
    "shared-object": dict(
        types="""
        struct Tally@ {
          unsigned bins[8];
          __device__ void add(unsigned k, unsigned word) { bins[k] += word; }
        };""", body="Tally@ $a = {};\n$a.add(y % 8, x);\nh += $a.bins[x % 8];",
        holder="Tally@ common", bins="common.bins", use="common.add(t, x);", later=SHARED),
}) + recipe("trig-slow-path", "new-angle", dict(home="kernel", tolerance=0), weight=2, hits={
    "huge": dict(helpers="$D float wave@(float angle) { return sinf(angle); }",
                 body="h += __float_as_uint(wave@(x % 100));",
                 later="h = __float_as_uint(wave@(x * `1e-7f|1.f`));"),
})

KINDS = SETTINGS + CALLERS
