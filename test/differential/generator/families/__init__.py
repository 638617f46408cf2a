"""One module for each family of cases.

They have no undefined behaviour by construction: arithmetic that can overflow is unsigned,
indices are taken modulo the extent, all threads reach every barrier, and only across one does
a thread read what another wrote. The one exception is loop/flat-matrix.

Factors have more than 16 bits. nvcc 13.0 turns a sum of narrow values with small factors into
dp2a, and then may take the neighbouring bytes along: a right rewrite would seem wrong.
"""

from . import (bundles, constants, indexing, inlining, parameters, prints, scopes, shared, spills,
               tables, trig)

KINDS = (bundles.KINDS + constants.KINDS + indexing.KINDS + inlining.KINDS + parameters.KINDS
         + prints.KINDS + scopes.KINDS + shared.KINDS + spills.KINDS + tables.KINDS + trig.KINDS)
