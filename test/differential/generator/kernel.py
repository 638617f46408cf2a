"""Builds a kernel and its launch around the body of a case.

A body folds what it computes into `h`. It may use `x` and `y`, which are random and differ
between threads, and `n`, which is 5 in all of them, though no compiler can know that. Where
its home is the kernel, it also has the thread's number `t`, and `in` and `out`.
"""

HOMES = {
    "kernel": ("", "$body"),
    "function": ("$D unsigned work$function", "h = work@(x, y, n);"),
    "header": ("$D unsigned work$function", "h = work@(x, y, n);"),
    "portable": ("$D unsigned work$function", "h = work@(x, y, n);"),
    "namespace": ("namespace space@ {\n$D unsigned work$function\n}",
                  "h = space@::work@(x, y, n);"),
    "template": ("""
        template <class Word, int Salt> $M unsigned work@(Word x, Word y, int n) {
          unsigned h = Salt;
          $body
          return h;
        }""", "h = work@<unsigned, 7>(x, y, n)`|| + work@<const unsigned &, 9>(y, x, n)`;"),
    "method": ("struct Worker@ {\n$M unsigned work$function\n};", "h = Worker@().work@(x, y, n);"),
    "functor": ("""
        struct Worker@ {
          unsigned x, y;
          $M unsigned operator()(int n) {
            unsigned h = 7;
            $body
            return h;
          }
        };""", "h = Worker@{x, y}(n);"),
    "destructor": ("""
        struct Worker@ {
          unsigned &h;
          unsigned x, y;
          int n;
          $M ~Worker@() {
            $body
          }
        };""", "{ Worker@ worker{h, x, y, n}; }"),
    "lambda": ("", """
        h = [](unsigned x, unsigned y, int n) {
          unsigned h = 7;
          $body
          return h;
        }(x, y, n);"""),
}
FUNCTION = "@(unsigned x, unsigned y, int n) {\nunsigned h = 7;\n$body\nreturn h;\n}"
# For bodies that return.
CALLED = "`function|function|header|namespace|template|method|functor|lambda`"
ON_DEVICE = "`kernel|kernel|kernel|function|header|namespace|template|method|functor|destructor`"
# For bodies that g++ can compile too.
ANYWHERE = ON_DEVICE[:-1] + "|lambda|portable`"

SIGNATURE = "__global__ void $bounds kernel@(unsigned *out, const unsigned *in, int n$parameters)"
KERNEL = """
    $template $linkage $signature {
      const unsigned t = THREAD;
      unsigned x = in[t], y = in[t + 512], h = 7;
      $call
      $exchange
      out[t] = out[t] * 3 + h;
    }"""
EXCHANGE = "__shared__ unsigned mail[512];\nmail[t] = h;\n$barrier\nh += mail[t ^ 1];"
RUN = "void run@(unsigned *out, const unsigned *in, int n) {\n$setup\n$launch\n$teardown\n}"
LAUNCHES = {
    "direct": "kernel@<<<1, $block>>>($arguments);",
    "second": "kernel@<<<1, $block>>>($arguments);",
    "template": "kernel@<3><<<1, $block>>>($arguments);",
    "macro": "LAUNCH(kernel@, $block, $arguments);",
}
# The names that the rewrites would choose for their own variables.
NAMES = ["items", "index", "k", "i", "j", "r", "c", "thread_slot", "args", "value", "angle", "T"]


def set_defaults(case):
    values = case.values
    case.default(launcher="direct" if "launch" in values
                 else "`direct|direct|direct|template|macro|second`", home=ON_DEVICE)
    if values["launcher"] == "second" and "second" not in case.features:
        values["launcher"] = "direct"
    if values["home"] == "portable" and "portable" not in case.features:
        values["home"] = "function"
    # There, nvcc 13.0 rejects an initialiser that leaves out inner braces.
    if values["home"] == "lambda" and values["launcher"] == "template":
        values["launcher"] = "direct"
    home, launcher = values["home"], values["launcher"]
    a, b, i = case.rng.sample(NAMES, 3)
    case.default(
        a=a, b=b, i=i, T="`unsigned|unsigned|int|u8|i8|u16|short|i64|u64`",
        I="`int|int|int|unsigned|short|u8|i64|size_t`",
        D={"header": "__device__ inline", "portable": "HD inline"}.get(
            home, "`static __device__|__device__`"),
        M="HD" if home == "portable" else "__device__",
        barrier='`__syncthreads();|asm volatile("bar.sync 0;" ::: "memory");|meet();`',
        dump="for (int d = 0; d < $N; ++d) h = h * 65599 + $a[d];",
        block="`32|64|64|128|dim3(16, 4)|dim3(8, 4, 2)`",
        bounds="`__launch_bounds__(128)|`" if launcher == "second" else "",
        template="template <int Unused>" if launcher == "template" else "",
        # Only a kernel that no other file can name is changed in place.
        linkage="" if launcher == "second" or "$signature" in values.get("header", "")
        else "`static|`",
        exchange=EXCHANGE if case.rng.random() < 0.1 else "",
        arguments="out, in, n", launch=LAUNCHES[launcher], signature=SIGNATURE,
        function=FUNCTION, work=HOMES[home][0], call=HOMES[home][1],
        **dict.fromkeys(["types", "helpers", "parameters", "between", "setup", "teardown",
                         "header", "second", "host", "wide"], ""))


def write(case):
    if case.kind.compose:
        case.default(**case.kind.compose(case))
    set_defaults(case)
    home, is_apart = case.values["home"], case.values["launcher"] == "second"
    file = {"header": "device.cuh", "portable": "portable.h"}.get(home, "kernels.cu")
    case.add("device.cuh" if is_apart and file == "kernels.cu" else file, "$types")
    case.add("device.cuh", "$header\n" + "$signature;" * is_apart)
    case.add(file, "$helpers\n$work")
    case.add("kernels.cu", KERNEL + "\n$between")
    if home == "portable":
        case.add("portable.h", "unsigned on_host@(int n);")
        case.add("host.cpp", "unsigned on_host@(int n) { return work@(123457, 987653, n); }")
        case.values["teardown"] += "\nnote(on_host@(n));"
    case.add("launches.cu" if is_apart else "kernels.cu", RUN)
    for file, text in [("launches.cu", "$second"), ("host.cpp", "$host"), ("wide.cuh", "$wide")]:
        case.add(file, text)
    return case
