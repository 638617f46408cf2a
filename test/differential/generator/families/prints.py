"""Cases for regfix-device-printf. A line that starts with `!` must never be dropped."""

from ..kernel import CALLED
from ..recipes import recipe

KINDS = recipe("device-printf", "print", dict(
    rare="THREAD == 3", debug='printf("`dbg |trace: |`x=%u n=%d\\n", x, n);',
    body="h += y;\n$it\nh = h * 65599 + x;",
), hits={
    "if": "if ($rare) $debug",
    "braced": "if ($rare) {\n$debug\n}",
    "among-others": "if ($rare) {\nh += 5;\n$debug\nh *= 3;\n}",
    "one-line": "if ($rare) { h += 5; $debug h *= 3; }",
    "before-else": "if ($rare)\n$debug\nelse\nh ^= x;",
    "in-else": "if (!($rare))\nh ^= x;\nelse\n$debug",
    "loop-body": "for ($I $i = 0; $i < 2 * ($rare); ++$i)\n$debug",
    "condition-effect": "if (h++, $rare) $debug",
    "switch": "switch (THREAD) {\ncase 3:\n$debug\ncase 4:\nh += 5;\n}",
    "barrier": "if ($rare) $debug\n$barrier",
    "mixed-types": 'if ($rare)\nprintf("%lld %d %g\\n", i64(x),\nshort(y), x * 0.5);',
}, misses={
    "argument-effect": 'if ($rare) printf("dbg %u\\n", `h++|next(h)|h += 3`);',
    "method-effect": dict(types="""
        struct Draw@ {
          unsigned &state;
          __device__ unsigned operator()() const { return ++state; }
        };""", it='if ($rare) printf("dbg %u\\n", Draw@{h}());'),
    "destructor-effect": dict(types="""
        struct Visit@ {
          unsigned &count;
          __device__ ~Visit@() { ++count; }
        };""", it='if ($rare) printf("dbg %u\\n", Visit@{h}.count);'),
    "result-used": 'if ($rare) h += printf("dbg %u %u\\n", x, y);',
    "comma": 'if ($rare) printf("dbg %u\\n", x), h += 5;',
    "error-text": 'if ($rare) printf("!`error|invalid input|overflow` %u\\n", x);',
    "returns": dict(home=CALLED, it='if ($rare) {\nprintf("!at %u\\n", x);\nreturn h;\n}'),
    "reporter": dict(name="`print|report|show`", it="if ($rare) $name@(x);",
                     helpers='$D void $name@(unsigned x) { printf("!%u\\n", x); }'),
    "macro": dict(types='#define LOG@(word) printf("dbg %u\\n", word); h += 5',
                  it="if ($rare) { LOG@(x); }"),
    "host-too": dict(home="kernel", launcher="direct", it="if ($rare) say@(x);", setup="say@(n);",
                     helpers='static HD void say@(unsigned x) { printf("!%u\\n", x); }'),
})
