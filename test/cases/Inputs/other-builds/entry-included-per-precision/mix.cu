#include "mix.h"

#define real float
#include "mix.inl"
#undef real

#ifdef WITH_DOUBLE
#define real double
#include "mix.inl"
#undef real
#endif
