#include <cuda_runtime.h>
#include "pick.h"
struct Stream { unsigned s; int get(int) { s = s * 1664525u + 1013904223u; return s >> 16; } };
int from_stream(int at) { Stream s{1}; return pick(s, 100, at); }
