"""One module for each family of cases.

They have no undefined behaviour by construction: arithmetic that can overflow is unsigned,
indices are taken modulo the extent, all threads reach every barrier, and only across one does
a thread read what another wrote. The exceptions are loop/flat-matrix and the bytes that are
filled as words.

Factors have more than 16 bits. nvcc 13.0 turns a sum of narrow values with small factors into
dp2a, and then may take the neighbouring bytes along: a right rewrite would seem wrong.
"""

from . import (accessors, bundles, constants, indexing, inlining, later, parameters, pressure,
               prints, scopes, shared, skipped, spills, tables, trig, volatiles)

KINDS = [kind for family in (accessors, bundles, constants, indexing, inlining, parameters,
                             pressure, prints, scopes, shared, skipped, spills, tables, trig,
                             volatiles, later) for kind in family.KINDS]
