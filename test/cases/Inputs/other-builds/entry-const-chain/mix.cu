#include "mix.h"

__device__ int poly(int c0, int c1, int c2, int c3, int c4, int c5, int c6, int c7, int c8, int c9, int c10, int c11, int c12, int c13, int c14, int c15, int c16, int c17, int c18, int c19, int c20, int c21, int c22, int c23, int c24, int c25, int c26, int c27, int x) {
  unsigned r = 0;
  r = r * x + c0;
  r = r * x + c1;
  r = r * x + c2;
  r = r * x + c3;
  r = r * x + c4;
  r = r * x + c5;
  r = r * x + c6;
  r = r * x + c7;
  r = r * x + c8;
  r = r * x + c9;
  r = r * x + c10;
  r = r * x + c11;
  r = r * x + c12;
  r = r * x + c13;
  r = r * x + c14;
  r = r * x + c15;
  r = r * x + c16;
  r = r * x + c17;
  r = r * x + c18;
  r = r * x + c19;
  r = r * x + c20;
  r = r * x + c21;
  r = r * x + c22;
  r = r * x + c23;
  r = r * x + c24;
  r = r * x + c25;
  r = r * x + c26;
  r = r * x + c27;
  return r & 0xffff;
}
