"""Cuts each named file short and changes its bytes. Every copy has to give a report or an error."""

import os
import random
import subprocess
import sys

random.seed(1)
os.mkdir("damaged")
for name in sys.argv[1:]:
    good = open(name, "rb").read()
    for case in range(150):
        bad = bytearray(good[:random.randrange(len(good))] if case % 10 == 0 else good)
        for _ in range(random.choice([1, 4, 40]) if bad else 0):
            # Headers and tables lie at the ends.
            at = int(random.betavariate(0.4, 0.4) * (len(bad) - 1))
            bad[at] = random.choice([0, 0xFF, 0x7F, random.randrange(256)])
        open(f"damaged/{case}-{name}", "wb").write(bad)
done = subprocess.run(["cuda-regfix", "damaged"], capture_output=True)
assert done.returncode == 2, done
assert b"error: cannot read its kernels" in done.stderr and b"kernel builds" in done.stdout, done
