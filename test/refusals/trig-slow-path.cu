// RUN: %{why} regfix-trig-slow-path
__device__ constexpr float in_constexpr(float x) {
  return x == 0 ? 0 : sinf(x);
  // WHY: :[[@LINE-1]]:{{.*}} no fix: it is in a constexpr function
}

__device__ double name_taken(double reduced_angle) {
  return sin(reduced_angle);
  // WHY: :[[@LINE-1]]:{{.*}} no fix: the helper's name 'reduced_angle' is taken
}
