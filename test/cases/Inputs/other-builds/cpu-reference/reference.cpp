#ifdef CPU_CHECK
#include "score.h"
int reference_score(int a, int b) { return score(a, b); }
#else
int reference_score(int, int) { return 0; }
#endif
