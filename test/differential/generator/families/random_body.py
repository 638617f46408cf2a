"""Kinds whose body is made of random statements, which are hits and near misses at once."""

from .. import statements
from ..kernel import CALLED
from ..recipes import recipe


def random_bodies(check, theme, weight):
    def compose(case):
        function = statements.Function(case.rng, case.number, theme)
        body = ["n = int(y % 6);", *function.short_body()]
        return dict(body="\n".join(body), helpers="\n".join(function.helpers))

    # The statements assign to x, which one instantiation of the template makes const.
    return recipe(check, "random", dict(home=CALLED.replace("|template", "")), {theme: {}},
                  weight=weight, compose=compose)
