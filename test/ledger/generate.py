"""Writes random kernels whose frames are known by construction.

An object stays in memory because it is indexed at run time, or because its
address goes to a function that is never inlined. Beside such objects stand
decoys of the same sizes, often on the same lines, that stay in registers.
"""

import random
from dataclasses import dataclass, field

SIZES = {"float": 4, "int": 4, "double": 8, "short": 2}

PRELUDE = """\
template <typename T, int N> struct Row { T v[N]; };
template <typename T, int N> struct Nest { Row<T, N> rows[2]; };
template <typename T, int N> struct Tagged { T tag; Nest<T, N> in; };
struct Settings { float v[166]; };

template <int N, typename T> __device__ __forceinline__ void fill(T *to, const float *from) {
#pragma unroll
  for (int j = 0; j < N; ++j)
    to[j] = from[j];
}
template <typename T> __device__ __forceinline__ float pick(const T *from, int i) {
  return from[i];
}
template <typename T> __device__ __noinline__ float sink(const T *from, int i) {
  return from[i];
}
template <typename T> __device__ __noinline__ float inspect(const T &whole, int i) {
  return reinterpret_cast<const char *>(&whole)[i];
}
template <typename T, int N> __device__ __forceinline__ Row<T, N> load(const float *from) {
  Row<T, N> made;
  fill<N>(made.v, from);
  return made;
}
"""


@dataclass
class Object:
    """Something in a frame. A temporary has no name."""

    name: str
    size: int
    # A function that is inlined several times may have a copy for each.
    copies: int
    # Objects of different scopes may share a slot. Those of scope 0 live as long as the kernel.
    scope: int


@dataclass
class Piece:
    """The code for one variable: its declaration, its stores and an expression that reads it."""

    declare: str
    store: str
    read: str


@dataclass
class Kernel:
    name: str
    source: str = ""
    objects: list[Object] = field(default_factory=list)


class Generator:
    def __init__(self, rng: random.Random, name: str):
        self.rng = rng
        self.kernel = Kernel(name)
        self.serial = 0
        self.scope = 0
        # Few shapes to a kernel, so that sizes collide. ptxas keeps smaller arrays in registers.
        self.shapes = [self.new_shape() for _ in range(2)]

    def new_shape(self) -> tuple[str, int]:
        return self.rng.choice(list(SIZES)), self.rng.choice([9, 10, 12, 16, 17, 24])

    def fresh(self, stem: str) -> str:
        self.serial += 1
        return f"{stem}{self.serial}"

    def data(self) -> str:
        self.serial += 1
        return f"in + {32 * self.serial}"

    def store(self, array: str, count: int) -> str:
        if self.rng.random() < 0.5:
            return f"fill<{count}>({array}, {self.data()});"
        return f"UNROLL for (int j = 0; j < {count}; ++j) {array}[j] = ({self.data()})[j];"

    def read(self, array: str, stays: bool) -> str:
        if not stays:
            return self.rng.choice([f"{array}[1] * {array}[3]", f"pick({array}, 2)"])
        return self.rng.choice([f"{array}[i]", f"pick({array}, i)", f"sink({array}, i)"])

    def keep(self, name: str, size: int, copies: int) -> None:
        scope = self.scope if name else -self.serial
        self.kernel.objects.append(Object(name, size, copies, scope))

    def array(self, stays: bool, copies: int) -> Piece:
        element, count = self.rng.choice(self.shapes)
        name = self.fresh("array")
        if stays:
            self.keep(name, SIZES[element] * count, copies)
        return Piece(f"{element} {name}[{count}];", self.store(name, count), self.read(name, stays))

    def nested(self, stays: bool, copies: int) -> Piece:
        element, count = self.rng.choice(self.shapes)
        name = self.fresh("nest")
        tagged = self.rng.random() < 0.5
        rows = f"{name}.in.rows" if tagged else f"{name}.rows"
        store = " ".join(self.store(f"{rows}[{row}].v", count) for row in range(2))
        if tagged:
            store += f" {name}.tag = i;"
        if not stays:
            read = self.read(f"{rows}[1].v", False)
        else:
            self.keep(name, SIZES[element] * (2 * count + tagged), copies)
            read = self.rng.choice([f"inspect({name}, i)", f"{rows}[i & 1].v[i]"])
        return Piece(f"{'Tagged' if tagged else 'Nest'}<{element}, {count}> {name};", store, read)

    def returned(self, stays: bool, copies: int) -> Piece:
        element, count = self.rng.choice(self.shapes)
        name = self.fresh("row")
        if stays:
            self.keep(name, SIZES[element] * count, copies)
        declare = f"auto {name} = load<{element}, {count}>({self.data()});"
        return Piece(declare, "", self.read(f"{name}.v", stays))

    def volatile(self, stays: bool, copies: int) -> Piece:
        # nvcc keeps even a volatile scalar in a register unless its address is needed.
        element = self.rng.choice(list(SIZES))
        name = self.fresh("scalar")
        if stays:
            self.keep(name, SIZES[element], copies)
        read = f"sink(&{name}, 0)" if stays else name
        return Piece(f"volatile {element} {name};", f"{name} = *({self.data()});", read)

    def temporary(self, stays: bool, copies: int) -> Piece:
        element, count = self.rng.choice(self.shapes)
        made = f"load<{element}, {count}>({self.data()})"
        if stays:
            self.keep("", SIZES[element] * count, copies)
        return Piece("", "", f"inspect({made}, i)" if stays else f"{made}.v[1]")

    def statements(self, count: int, copies: int, extra: str = "") -> list[str]:
        """Code that adds to `sum`, with at least one object in memory."""
        kinds = [self.array] * 5 + [self.nested, self.volatile] * 2
        kinds += [self.returned, self.temporary]
        pieces = [
            self.rng.choice(kinds)(index == 0 or self.rng.random() < 0.6, copies)
            for index in range(count)
        ]
        self.rng.shuffle(pieces)
        lines = self.lay_out([piece.declare for piece in pieces])
        lines += self.lay_out([piece.store for piece in pieces])
        return lines + self.lay_out([f"sum += {piece.read}{extra};" for piece in pieces])

    def lay_out(self, statements: list[str]) -> list[str]:
        """Puts some of the statements on one line, where the PTX cannot tell them apart."""
        lines: list[str] = []
        for statement in filter(None, statements):
            if lines and self.rng.random() < 0.3:
                lines[-1] += " " + statement
            else:
                lines.append(statement)
        return lines

    def function(self, head: str, lines: list[str]) -> None:
        self.kernel.source += head + " {\n" + "".join(f"  {line}\n" for line in lines) + "}\n"

    def callee(self) -> list[str]:
        name = self.fresh(f"{self.kernel.name}_callee")
        calls = self.rng.choice([1, 2, 2])
        body = self.statements(self.rng.randint(1, 3), calls)
        self.function(
            f"__device__ __forceinline__ float {name}(const float *in, int i)",
            ["float sum = 0;", *body, "return sum;"],
        )
        return [f"sum += {name}({self.data()}, i + {call});" for call in range(calls)]

    def recursive_template(self) -> list[str]:
        name = self.fresh(f"{self.kernel.name}_level")
        depth = self.rng.randint(2, 5)
        body = self.statements(self.rng.randint(1, 2), depth)
        deeper = f"if constexpr (Depth > 1) sum += {name}<Depth - 1>(in + 7, i + 1);"
        body.insert(self.rng.choice([0, len(body)]), deeper)
        self.function(
            f"template <int Depth> __device__ __forceinline__ float {name}(const float *in, int i)",
            ["float sum = 0;", *body, "return sum;"],
        )
        return [f"sum += {name}<{depth}>({self.data()}, i);"]

    def generate(self) -> Kernel:
        calls = []
        for _ in range(self.rng.randint(0, 2)):
            self.scope += 1
            calls += self.rng.choice([self.callee, self.recursive_template])()
        self.scope = 0
        # The parameter is a large decoy on the lines of the reads.
        extra = self.rng.choice(["", " * settings.v[5]"])
        body = self.statements(self.rng.randint(2, 5), 1, extra)
        parameters = "Settings settings, const float *in, float *out, int i"
        if self.rng.random() < 0.2:
            element, count = self.rng.choice(self.shapes)
            parameters += f", Row<{element}, {count}> passed"
            self.keep("passed", SIZES[element] * count, 1)
            body.append("sum += inspect(passed, i);")
        self.function(
            f"__global__ void {self.kernel.name}({parameters})",
            ["float sum = 0;", *body, *calls, "*out = sum;"],
        )
        return self.kernel


def generate(seed: int, count: int) -> tuple[str, list[Kernel]]:
    """A source file of `count` kernels, and what their frames hold."""
    kernels = [
        Generator(random.Random(f"{seed}/{index}"), f"kernel{index}").generate()
        for index in range(count)
    ]
    text = '#define UNROLL _Pragma("unroll")\n' + PRELUDE
    return text + "".join("\n" + kernel.source for kernel in kernels), kernels
