#include "days.h"
__global__ void second(int *value) { *value = twice(*value); }
