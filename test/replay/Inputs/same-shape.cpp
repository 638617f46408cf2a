// Holds the rule on standard input against LaunchShape, for the kernel `plane` of block-shapes.cu.
#include "LaunchRule.h"
#include <iostream>
#include <random>
#include <vector_types.h>

#include "helper.h"

int main() {
  std::string rule;
  std::getline(std::cin, rule);
  std::mt19937 random(1);
  int reshaped = 0;
  for (int trial = 0; trial < 300; ++trial) {
    dim3 grid(1 + random() % 40, 1 + random() % (trial % 2 ? 40 : 65535), 1 + random() % 2);
    dim3 block(1 + random() % 32, 1 + random() % 16, 1 + random() % 2);
    int size[2] = {int(random() % 400) - 20, int(random() % 200) - 20};
    LaunchShape made(grid, block, dim3(32, 4), size[0] - 1, size[1] > 0 ? size[1] + 1LL : -1);
    const char *bytes = reinterpret_cast<const char *>(size);
    auto told = regfix::applyRules({rule}, {{grid.x, grid.y, grid.z, block.x, block.y, block.z, 7},
                                            {std::vector<char>(8), {bytes, bytes + sizeof size}}});
    if (!told || told->Shape != std::array<unsigned, 7>{made.grid.x, made.grid.y, made.grid.z, made.block.x,
                                                        made.block.y, made.block.z, 7})
      return std::cerr << "trial " << trial << " differs\n", 1;
    reshaped += made.block.x != block.x;
  }
  return reshaped < 50 || reshaped > 250;
}
