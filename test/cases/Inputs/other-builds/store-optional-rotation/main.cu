// Deals cards to four hands, starting from a dealer's position if the game rotates.
#include "util.h"
constexpr bool kRotate = false;
struct Deck {
  unsigned state;
  int dealt;
  __device__ int draw() { ++dealt; return (state = state * 1664525u + 1013904223u) >> 26; }
};
__global__ void deal(const int *in, int *out, int n) {
  const int t = threadIdx.x;
  Deck deck = {unsigned(in[t]), 0};
  int hand[4] = {};
  for (int i = 0; i < n; ++i) {
    const int seat = in[t + i];
    hand[(seat + (kRotate ? deck.dealt : 0)) & 3] = deck.draw();
  }
  out[t] = hand[0] + 3 * hand[1] + 5 * hand[2] + 7 * hand[3];
}
int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(256);
  deal<<<1, 256>>>(in, out, 9);
  return report(out, 256);
}
