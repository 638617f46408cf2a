#include <cstdio>
void plot(FILE *f) { fputs("<svg xmlns='http://www.w3.org/2000/svg'></svg>", f); }
