#include "mix.h"

#ifdef FAST_MODEL
#include "fast.inl"
#else
#include "exact.inl"
#endif
