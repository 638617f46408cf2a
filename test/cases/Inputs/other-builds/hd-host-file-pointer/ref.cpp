#include "all.h"
int reference() {
  int in[64];
  for (int i = 0; i < 64; ++i) in[i] = i * 7;
  std::function<int(const int *, int, int)> f = score;
  return f(in, 0, 40);
}
