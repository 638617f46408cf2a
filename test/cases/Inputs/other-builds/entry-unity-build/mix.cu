#include "mix.h"
#include "mix.inl"
