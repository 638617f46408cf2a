// Unrolling over 'wide' takes too many registers. Select chains for a..h take the frame
// from 336 to 240 B together, though none of them shrinks it alone.
__global__ void blend(const float *in, const int *pick, int n, float *out) {
  const int t = threadIdx.x;
  float wide[60], sum = 0;
  for (int i = 0; i < n; ++i) wide[i] = in[t + i * 1024];
  float a[3] = {in[t], in[t + 97], in[t + 194]};
  float b[3] = {in[t], in[t + 98], in[t + 196]};
  float c[3] = {in[t], in[t + 99], in[t + 198]};
  float d[3] = {in[t], in[t + 100], in[t + 200]};
  float e[3] = {in[t], in[t + 101], in[t + 202]};
  float f[3] = {in[t], in[t + 102], in[t + 204]};
  float g[3] = {in[t], in[t + 103], in[t + 206]};
  float h[3] = {in[t], in[t + 104], in[t + 208]};
  for (int j = 0; j < pick[0]; ++j)
    sum += a[pick[j + 0]] + b[pick[j + 1]] + c[pick[j + 2]] + d[pick[j + 3]] + e[pick[j + 4]] + f[pick[j + 5]] + g[pick[j + 6]] + h[pick[j + 7]];
  for (int i = 0; i < n; ++i) out[t + i * 1024] = wide[i] * sum;
}

void launch(const float *in, const int *pick, int n, float *out) { blend<<<1, 1024>>>(in, pick, n, out); }
