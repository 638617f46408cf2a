#include <cuda_runtime.h>
#include <vector>
#include "slot.h"
struct Samples {
  std::vector<int> v;
  Samples &operator=(const Samples &o) { v.clear(); for (int x : o.v) v.push_back(x); return *this; }
};
// Keeps the slots that are in use, at the front.
int steps() {
  Slot<Samples> s[3];
  for (int k = 0; k < 3; ++k) { s[k].value.v.assign(k == 1 ? 0 : 4, 1); s[k].stride[0] = s[k].stride[1] = 1; }
  int kept = 0, total = 0;
  for (int k = 0; k < 3; ++k) if (!s[k].value.v.empty()) s[kept++] = s[k];
  for (int k = 0; k < kept; ++k) total += s[k].value.v.size();
  return total;
}
