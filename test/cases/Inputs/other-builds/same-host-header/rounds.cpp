#include "best.h"
int rounds() { Best a, b(100, 1); a = b; return a.key; }
