#ifdef WITH_OUTPUT
#include "mix.h"
int columns() { return species_count() + 1; }
#endif
