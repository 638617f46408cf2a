"""Cases for regfix-variable-scope. Random statements cover control flow; these add the rest."""

from ..kernel import ANYWHERE, ON_DEVICE
from ..recipes import recipe
from .random_body import random_bodies

CHECK = "variable-scope"
GUARDED = """
    $outside
    for (int pass = 0; pass < n; ++pass) {
      $inside
      const int used = (x >> pass) % 5;
      for (int $i = 0; $i < 4; ++$i)
        if ($i < used) $a[$i] = y >> $i;
      for (int $i = 0; $i < 4; ++$i)
        if ($i < used) h = h * 65599 + $a[$i];
    }"""

KINDS = recipe(CHECK, "scope", dict(
    home=ANYWHERE, declare="$T $a;", before="", it="$a = x >> $i;\nh = h * 65599 + $a;", after="",
    body="$I $i;\n$declare\n$before\nfor ($i = 0; $i < $I(n); ++$i) {\n$it\n}\n$after",
), hits={
    "temporary": {},
    "list": dict(declare="$T $a, *p = nullptr, $b = y;", after="h += $b + !p;"),
    "initialiser": dict(declare="const $T $a = y + 1;", it="h = h * 65599 + $a;"),
    "barrier": dict(home=ON_DEVICE, it="$a = x >> $i;\n$barrier\nh = h * 65599 + $a;"),
    "guarded": dict(body=GUARDED, outside="$T $a[4];", inside=""),
    "guarded-inside": dict(body=GUARDED, outside="", inside="$T $a[4];"),
}, misses={
    "destructor": dict(types="""
        struct Visit@ {
          unsigned *sum;
          $M ~Visit@() { *sum = *sum * 3 + 1; }
        };""", body="""
        {
          Visit@ $a;
          for (int $i = 0; $i < n; ++$i) {
            $a.sum = &h;
            h += x;
          }
        }"""),
    "constructor": dict(types="""
        struct Ticket@ {
          unsigned number;
          $M Ticket@(unsigned &count) : number(++count) {}
        };""", declare="Ticket@ $a(h);", it="h = h * 65599 + $a.number;"),
    "assignment-reads": dict(types="""
        struct Sum@ {
          unsigned word;
          $M void operator=(unsigned more) { word += more; }
        };""", declare="Sum@ $a{1};", it="$a = x;\nh = h * 65599 + $a.word;"),
    "static": dict(declare="static const $T $a = 3;", it="h = h * 65599 + $a;", after="h += $i;"),
    "captured": dict(declare="$T $a = 1;\nauto get = [&] { return $a; };",
                     it="$a = x >> $i;\nh = h * 65599 + get();"),
    "decltype": dict(after="h += decltype($a)(y) + sizeof $i;"),
    "hides-global": dict(helpers="constexpr unsigned step@ = 3;", declare="unsigned $a = step@;",
                         before="const unsigned step@ = y;", it="h = h * 65599 + $a + step@;"),
    "macro-changes": dict(declare="#define STEP@ 3\nunsigned $a = STEP@;",
                          before="#undef STEP@\n#define STEP@ 4", it="h = h * 65599 + $a + STEP@;"),
    "read-under-ifdef": dict(declare="$T $a = 1;", after="#ifdef WIDE\nh += $a + $i;\n#endif"),
    "read-before-barrier": dict(home="kernel", declare="""
        __shared__ unsigned $b[128];
        $b[t] = x;
        $barrier
        const unsigned $a = $b[t ^ 1];""", before="$barrier\n$b[t] = y;\n$barrier",
                                it="h = h * 65599 + $a;"),
}) + random_bodies(CHECK, "scoping", 8)
