"""Cases whose variable is also named in a branch that the tool's build skips.

Three checks ask what such a branch does with it, so each gets the same branches. `$item` is an
element of the variable.
"""

from ..kernel import ON_DEVICE
from ..recipes import recipe
from . import parameters, shared, tables

WRITE = "$item = x;"
HOST_SIDE = "`#ifndef __CUDA_ARCH__|#ifdef __CUDA_ARCH__\nh += 3;\n#else`"


def wide(text, **values):
    return dict(values, it=f"#ifdef WIDE\n{text}\n#endif")


UNSEEN = {
    "dead": f"`#if 0|#if false|#if 1\nh += 3;\n#else`\n{WRITE}\n#endif",
    # In a branch that some build runs on the device, the macro would hide what the use is.
    "host-side": dict(needs="host-side", it=HOST_SIDE + "\nh += SAME($item);\n#endif"),
    "read": wide("`h += $item;|h = $item + h;|if ($item) ++h;|h ^= y * $item;`"),
}
WRITTEN = {
    "assigned": wide("`$item = x|$item += 9u|$item ^= 5|($item) = x`;"),
    "incremented": wide("h += `++$item|$item--|++($item)`;"),
    "chained": wide("h = $item = x;"),
    "chosen": wide("$T spare = 0;\n(x % 2 ? $item : spare) = 77;"),
    "reference": wide("`auto &|auto &&|decltype(auto) `slot = $item;\nslot += 9u;"),
    "alias": wide("Slot@ slot = $item;\nslot += 9u;", extra="typedef $T &Slot@;"),
    "constructor": wide("Raise@ raise = $item;",
                        extra="struct Raise@ { $M Raise@($T &word) { word += 9u; } };"),
    "operator": wide("Raise@() << $item;",
                     extra="struct Raise@ { $M void operator<<($T &word) { word += 9u; } };"),
    "address": wide("$T *place = &$item;\n*place += 9u;"),
    "callee": wide("raise@($item);", extra="$M inline void raise@($T &word) { word += 9u; }"),
    "macro": wide("RAISE@($item);", extra="#define RAISE@(word) word += 9u"),
    "elif": f"#if 0\nh += 3;\n#elif defined(WIDE)\n{WRITE}\n#endif",
    "device-side": dict(needs="host-side",
                        it=f"#if __CUDA_ARCH__ && defined(WIDE)\n{WRITE}\n#endif"),
}
# On the host, this side is the one that runs.
BOTH_SIDES = dict(needs="host-side portable", home="portable", it=f"{HOST_SIDE}\n{WRITE}\n#endif")

TABLE = recipe("local-table", "skipped-table", dict(
    form="static const", home=ON_DEVICE, extra="", types="$extra", item="$a[y % 8]",
    body="$T $a[8] = {$numbers};\n$it\nh += $a[x % 8] * 65599u + $a[y % 8];",
), compose=tables.numbers, weight=0.5, hits=UNSEEN, misses={**WRITTEN, "both-sides": BOTH_SIDES})

REFERENCE = recipe("parameter-copy", "skipped-reference", dict(
    parameters.COMMON, form="const reference", extra="", item="$b.words[y % $N]", helpers="""
        $extra
        $D unsigned get@(Table@ $b, unsigned x, unsigned y) {
          unsigned h = 7;
          $it
          return h + $b.words[x % $N] * 65599u + $item;
        }""", body="Table@ $a = {{$T(x), $T(y), 3}};\nh += get@($a, x, y);\nh += $a.words[1];",
), weight=0.5, hits=UNSEEN, misses={**WRITTEN, "both-sides": BOTH_SIDES})

# Shared memory can be written, but the skipped text must find each element where it was.
SHARED = recipe("shared-local", "skipped-shared", dict(
    shared.BINS, launcher="direct", N="`24|28`", T="`unsigned|int|short`", item="$a[y % $N]",
    form="", home=shared.IN_SIGHT,
), weight=0.5, hits={
    **UNSEEN,
    "written": WRITTEN["assigned"],
    # A column would need a second subscript on the host's side too.
    "host-side": dict(UNSEEN["host-side"], count=shared.BINS["count"] + "\nh += sizeof $a;"),
}, misses={
    "host-side-column": UNSEEN["host-side"],
    "neighbour": wide("$T *place = &$a[x % ($N - 1)];\nplace[1] = 5;"),
    "decltype": wide("decltype($a) $b = {};\n$b[y % $N] = 1;\nh += $b[2];"),
    "captured": wide("auto get = [=] { return $item; };\n$item += 9u;\nh += get();"),
    "reentered": wide("h += nest@(y, x, depth);", body="h += nest@(x, y, n - 3);", helpers="""
        $D unsigned nest@(unsigned x, unsigned y, int depth) {
          unsigned h = 7;
          $array
          $a[x % $N] += y;
          if (depth--) {
            $it
          }
          return h * 65599 + $a[x % $N];
        }"""),
})

KINDS = TABLE + REFERENCE + SHARED
