"""Chooses, from a seed, the checks and features of a program and the kinds of its cases."""

import random
from dataclasses import dataclass, field

from . import files, kernel
from .case import Case
from .families import KINDS

MEASURED = ["register-pressure", "register-spill"]
CHECKS = sorted({kind.check for kind in KINDS})
UNMEASURED = [check for check in CHECKS if check not in MEASURED]
# What holds for a whole program, and in what share of them. Some of it rightly makes the
# tool refuse every fix of a check, and so has to be rare.
FEATURES = {
    "second": 0.5,  # launches.cu launches kernels of kernels.cu.
    "portable": 0.3,  # g++ compiles functions that kernels call too.
    "skipped-header": 0.3,  # wide.cuh is included in the builds, but not for the tool.
    "macros": 0.25,  # Macros have the names of variables in the tool's helpers.
    "taken-names": 0.1,  # Functions have the names of the tool's helpers.
    "rdc": 0.1,
    "named": 0.15,  # The option Variables of shared-local names arrays and scalars.
    "debug": 0.25,  # The builds define DEVICE_DEBUG, which brings the guarded prints back.
    "pinned": 0.1,
    "streams": 0.1,
    "devices": 0.05,
    "host-flags": 0.05,  # A macro of the host compiler is tested, so only a measured run fixes.
    "host-side": 0.2,  # __CUDA_ARCH__ is tested, so a parse for the host must agree to each fix.
    "library": 0.5,  # <algorithm> and libcu++ are included, which slows each build.
}
MISS_SHARE = 0.3
# A measured run rebuilds the file for each fix that it tries.
MEASURED_EVERY, MEASURED_SIZE = 16, 12


@dataclass
class Program:
    seed: int
    checks: list
    features: set
    cases: list = field(default_factory=list)

    @property
    def is_measured(self):
        return "measured" in self.features

    def add(self, number, kind):
        self.cases.append(kernel.write(Case(self.seed, number, kind, self.features)))

    def files(self):
        return files.assemble(self.cases, self.features)

    def kinds(self, skip):
        """The kinds that this program can hold."""
        return [kind for kind in KINDS if kind.check in self.checks and kind.name not in skip
                and kind.needs <= self.features]


def is_measured(seed):
    return seed % MEASURED_EVERY == 0


def size_of(seed, size):
    return min(size, MEASURED_SIZE) if is_measured(seed) else size


def checks_for(seed, rng):
    """A check alone also gets the cases that a better fix would take from it."""
    if is_measured(seed):
        return sorted({*MEASURED, "long-parameter-list", *rng.sample(UNMEASURED, 2)})
    if seed % 3 == 0:
        return [UNMEASURED[seed // 3 % len(UNMEASURED)]]
    return UNMEASURED if seed % 3 == 1 else sorted(rng.sample(UNMEASURED, rng.randint(3, 6)))


def random_program(seed, size, skip=()):
    rng = random.Random(seed)
    features = {name for name, share in FEATURES.items() if rng.random() < share}
    if is_measured(seed):
        # Measured programs are few, and only under -rdc do long lists go through the stack.
        features |= {"measured", "rdc"} if seed // MEASURED_EVERY % 3 == 2 else {"measured"}
        # Without this flag, hardly a kernel spills that has no bounds.
        features |= {"maxrregcount"} if seed // MEASURED_EVERY % 3 == 0 else set()
    program = Program(seed, checks_for(seed, rng), features - set(skip))
    kinds = program.kinds(skip)
    for number in range(size_of(seed, size)):
        is_miss = rng.random() < MISS_SHARE
        wanted = [kind for kind in kinds if kind.is_miss == is_miss] or kinds
        program.add(number, rng.choices(wanted, [kind.weight for kind in wanted])[0])
    return program
