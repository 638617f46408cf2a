"""Cases for regfix-constant-pointer.

__restrict__ needs pointers that each come from a cudaMalloc of their own, so a case has its
own buffers. They are small, and never freed because that would wait for the GPU.
"""

from ..recipes import recipe

SETUP = """
    unsigned *first, *second, *sums;
    cudaMalloc(&first, 4096);
    cudaMalloc(&second, 4096);
    cudaMalloc(&sums, 4096);
    fill(first, in + 1);
    fill(second, in + 700);
    fill(sums, in);
    $it"""
READER = "$D unsigned read@(unsigned at) { return $source[at % 64]; }"
GO = "kernel@<<<1, $block>>>($arguments);"


def copy(source, symbol="c_in@"):
    return f"cudaMemcpyToSymbol({symbol}, &{source}, sizeof {source})"


FIRST, SECOND = copy("first") + ";", copy("second") + ";"
WRITTEN = dict(symbol="__constant__ const unsigned *c_in@;\n__constant__ unsigned *c_out@;",
               body="h += c_in@[t];\nc_out@[t] = y;\nh = h * 65599 + c_in@[t];")

POINTER = dict(
    home="kernel", launcher="`direct|direct|template`", source="c_in@", reader=READER,
    symbol="__constant__ const unsigned *c_in@;", helpers="$symbol\n$reader", read="read@(x + $i)",
    body="#pragma unroll 1\nfor (int $i = 0; $i < n; ++$i) out[t] += $read;",
    setup=SETUP, it=FIRST, arguments="sums, second, n", teardown="fill(out, sums);")

MOVED = recipe("constant-pointer", "constant", POINTER, hits={
    "direct": dict(reader="", read="c_in@[t + $i]"),
    "helper": {},
    "may-alias": dict(arguments="(unsigned *)(size_t(sums) + n - 5), second, n"),
    "checked": dict(types="#define CHECK@(call) do { if ((call) != cudaSuccess) puts(\"!failed\"); "
                          "} while (0)", it=f"CHECK@({copy('first')});"),
    "status": f"const cudaError_t status = {copy('first')};\nnote(status);",
    "set-twice": dict(launcher="direct", launch=f"{GO}\n{SECOND}\n{GO}"),
    "set-by-callee": dict(between="static void prefer@(const unsigned *other) { "
                          + copy("other") + "; }", it=FIRST + "\nif (n > 2) prefer@(second);"),
    "source-changes": FIRST + "\nfirst = second;",
    "struct": dict(symbol="struct View@ { const unsigned *words; $T step; };\n"
                          "__constant__ View@ c_in@;", source="c_in@.words",
                   read="read@(x + $i * c_in@.step)",
                   it="View@ view = {first, $T(n)};\n" + copy("view") + ";"),
    "array": dict(symbol="__constant__ const unsigned *c_in@[2];", source="c_in@[1]",
                  read="read@(x + $i) ^ c_in@[0][t]",
                  it="const unsigned *both[2] = {first, second};\n"
                     "cudaMemcpyToSymbol(c_in@, both, sizeof both);"),
    "written": dict(WRITTEN, it=f"{SECOND}\n{copy('first', 'c_out@')};",
                    teardown="fill(out, sums);\n"
                             "cudaMemcpy(out + 512, first, 512, cudaMemcpyDeviceToDevice);"),
    "method": dict(reader="struct Layer@ {\n__device__ unsigned read(unsigned at) const "
                          "{ return c_in@[at % 64]; }\n};", read="Layer@().read(x + $i)"),
    "default-argument": dict(reader="""
        $D unsigned read@(unsigned, int = 3);
        $D unsigned read@(unsigned at, int step) { return c_in@[at % 64 + step]; }"""),
    "clashing-names": "const unsigned *host_c_in@ = second;\n" + FIRST + "\nif (n > 2) "
                      + copy("host_c_in@") + ";",
}, misses={
    "same-buffer": dict(WRITTEN, it=f"{FIRST}\n{copy('first', 'c_out@')};"),
    "same-buffer-at-run-time": dict(WRITTEN, it=FIRST + "\nunsigned *either = n > 2 ? first : "
                                    f"sums;\n{copy('either', 'c_out@')};"),
    "argument-aliases": dict(it=copy("sums") + ";",
                             body="h += c_in@[t];\nout[t] = y;\nh = h * 65599 + c_in@[t];"),
    "global-aliases": dict(
        symbol="__constant__ const unsigned *c_in@;\n__device__ unsigned *other@;",
        it=f"{FIRST}\n{copy('first', 'other@')};",
        body="h += c_in@[t];\nother@[t] = y;\nh = h * 65599 + c_in@[t];"),
    "const-cast": dict(it=SECOND, body="""
        h += c_in@[t];
        const_cast<unsigned *>(in)[t] = y;
        h = h * 65599 + c_in@[t];"""),
    "barrier": dict(symbol="__constant__ unsigned *c_in@;", block="64", body="""
        c_in@[t] = x;
        $barrier
        if (t >= 32) c_in@[t - 32] = y;
        $barrier
        h += c_in@[t];"""),
    "macro-assigns": dict(
        types="#define TRY@(call) status = (call)", launcher="direct",
        it=f"cudaError_t status = cudaErrorUnknown;\nTRY@({copy('first')});",
        launch="if (status == cudaSuccess) " + GO),
    "hides-member": dict(reader=READER + """
        struct Layer@ {
          unsigned c_in@[2];
          __device__ unsigned apply(unsigned at) const { return read@(at) * c_in@[1]; }
        };""", read="Layer@{{2, 5}}.apply(x + $i)"),
    "hidden-by-local": dict(body="const unsigned *c_in@ = in;\nh += read@(x) * 3 + c_in@[t];"),
    "read-by-destructor": dict(reader="""
        struct Visit@ {
          unsigned &sum;
          __device__ ~Visit@() { sum += c_in@[sum % 64]; }
        };""", body="h += c_in@[t];\n{ Visit@ visit{h}; }"),
    "ping-pong": dict(launcher="direct", launch=f"""
        for (int pass = 0; pass < n; ++pass) {{
          {GO}
          std::swap(first, second);
          {FIRST}
        }}"""),
    "partial-copy": dict(
        symbol="__constant__ const unsigned *c_in@[2];", source="c_in@[1]",
        it="const unsigned *both[2] = {first, first};\n"
           "cudaMemcpyToSymbol(c_in@, both, sizeof both);\n"
           "cudaMemcpyToSymbol(c_in@, &second, sizeof second, sizeof second);"),
    "read-back": FIRST + "\nunsigned *back;\ncudaMemcpyFromSymbol(&back, c_in@, sizeof back);\n"
                         "note(back == first);",
    "set-under-ifdef": f"{FIRST}\n#ifdef WIDE\n{SECOND}\n#endif",
    "launch-api": dict(launcher="direct", launch=GO + """
        void *list[] = {&sums, &second, &n};
        cudaLaunchKernel((void *)kernel@, 1, 32, list, 0, 0);"""),
    "launched-elsewhere": dict(
        needs="second", launcher="direct", header="$signature;\nRun again@;",
        launch=GO + "\nagain@(sums, second, n);",
        second="void again@(unsigned *sums, const unsigned *second, int n) { " + GO + " }"),
    "copy-waits": dict(needs="pinned", launcher="direct", between="""
        __global__ void slow@(int *count) {
          for (const long long start = clock64(); clock64() - start < 1000000;) {}
          *count = 3;
        }""", it=f"""
        int *count;
        cudaMallocHost(&count, sizeof *count);
        *count = 0;
        slow@<<<1, 1>>>(count);
        {FIRST}""", arguments="sums, second, *count"),
    "graph": dict(needs="streams", launcher="direct", launch=f"""
        cudaStream_t stream;
        cudaGraph_t graph;
        cudaGraphExec_t replay;
        cudaStreamCreate(&stream);
        cudaStreamBeginCapture(stream, cudaStreamCaptureModeRelaxed);
        kernel@<<<1, $block, 0, stream>>>($arguments);
        cudaStreamEndCapture(stream, &graph);
        cudaGraphInstantiate(&replay, graph, 0);
        {SECOND}
        cudaGraphLaunch(replay, stream);
        cudaStreamSynchronize(stream);"""),
    # One GPU cannot show what goes wrong, so the rewrite itself is the failure.
    "several-gpus": dict(
        needs="devices second", forbidden=True, launcher="direct", header="void use_gpu@(int);",
        second="void use_gpu@(int gpu) { cudaSetDevice(gpu); }",
        it=f"for (int gpu = 0; gpu < unknown(1); ++gpu) {{\nuse_gpu@(gpu);\n{FIRST}\n}}",
        launch=f"for (int gpu = 0; gpu < unknown(1); ++gpu) {{\nuse_gpu@(gpu);\n{GO}\n}}"),
})

# Across a barrier, __restrict__ is right only for what no thread writes.
STAGED = "$stage\n$slot = $source[t];\n$barrier\n$change\n$barrier\nh += stage[t ^ 33];"
VOLATILE = dict(stage="volatile __shared__ unsigned stage[64];")
VIEWS = dict(symbol="struct View@ { unsigned *words; int step; };\n__constant__ View@ c_in@[2];",
             source="c_in@[1].words", other="second", it="""
        const View@ views[2] = {{$other, 1}, {first, n}};
        cudaMemcpyToSymbol(c_in@, views, sizeof views);""")

READ_ONLY = recipe("constant-pointer", "read-only", dict(
    POINTER, form="restrict", symbol="__constant__ unsigned *c_in@;", reader="", block="64",
    barrier="__syncthreads();", exchange="", stage="__shared__ unsigned stage[64];", change="",
    slot="stage[t]", wrong_form="restrict", body=STAGED + "\nh = h * 65599 + $source[t];",
), hits={
    "non-const": {},
    "volatile-shared": dict(VOLATILE, slot="const_cast<unsigned &>(stage[t])"),
    "volatile-shared-assigned": dict(VOLATILE, form="argument"),
    "structs": dict(VIEWS, change="h += c_in@[0].words[t + c_in@[1].step];"),
}, misses={
    "written": dict(change="`c_in@[t ^ 33] = y|++c_in@[t ^ 33]|*(c_in@ + (t ^ 33)) ^= y`;"),
    "written-by-copy": dict(change="unsigned *p = c_in@;\np[t ^ 33] = y;"),
    "written-by-reference": dict(change="unsigned &slot = c_in@[t ^ 33];\nslot = y;"),
    "written-by-callee": dict(change="bump(c_in@ + (t ^ 33));"),
    "written-under-ifdef": dict(change="#ifdef WIDE\nc_in@[t ^ 33] = y;\n#endif"),
    "written-as-argument": dict(it=copy("sums") + ";", change="out[t ^ 33] = y;"),
    "structs-alias": dict(VIEWS, other="first", change="c_in@[0].words[t ^ 33] = y;"),
    "structs-at-run-time": dict(VIEWS, change="c_in@[n % 2].words[t ^ 33] = y;"),
})

KINDS = MOVED + READ_ONLY
