"""The kinds of cases that a program can hold.

A recipe is a set of values for the template in kernel.py. Each of its variants replaces a few
of them: a hit is there to be rewritten, and a near miss takes one precondition of the rewrite
away. A variant that is only text replaces `$it`.
"""

from dataclasses import dataclass
from typing import Callable, Optional


@dataclass(frozen=True)
class Kind:
    name: str
    check: str
    is_miss: bool
    values: dict
    weight: float
    # Makes further values from the case, for what a template cannot say.
    compose: Optional[Callable]

    @property
    def needs(self):
        """The features that the whole program must have."""
        return set(self.values.get("needs", "").split())

    @property
    def form(self):
        """The start of the name of the form that its check must give a hit, if there is one."""
        return None if self.is_miss else self.values.get("form")


def recipe(check, name, base, hits, misses=None, weight=1, compose=None):
    return [Kind(f"{name}/{variant}", check, variants is misses,
                 {**base, **(values if isinstance(values, dict) else {"it": values})},
                 weight, compose)
            for variants in (hits, misses or {}) for variant, values in variants.items()]
