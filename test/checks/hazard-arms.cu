// A local that only some arms of a chain set is a hazard, and one that all arms set is none.
// RUN: cuda-regfix --no-measure --checks=-*,regfix-optimization-hazard %s -- %{sm90} \
// RUN:   | FileCheck %s --implicit-check-not=warning:

__global__ void some(float *v, int kind) {
  float weight;
  if (kind == 0)
    weight = v[0];
  else if (kind == 1)
    weight = v[1];
  // CHECK: warning: {{.*}}'weight'
  v[2] = weight * 2;
}

__global__ void all(float *v, int kind) {
  float scale;
  if (kind < 0)
    scale = v[0];
  else if (kind >= 0)
    scale = v[1];
  v[2] = scale * 2;
}
