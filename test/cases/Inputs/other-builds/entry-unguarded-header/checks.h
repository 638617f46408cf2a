#pragma once
#include "mix.h"
inline bool all_finite(float x) { return x == x; }
