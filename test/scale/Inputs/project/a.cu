#include "days.h"
__global__ void first(int *month) { *month = days_before(*month); }
