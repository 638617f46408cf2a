// A fix copies a block with its guard into the file of a user. Only the last calls others.
// Only this form of the test matches the math library's own, and it also holds
// for a NaN. 1/(2 pi) is split into two doubles, so that the fraction of a turn
// survives.

#ifndef REGFIX_SMALL_ANGLEF
#define REGFIX_SMALL_ANGLEF
// Stops the kernel at an angle of 105615 or more, so that sinf and its kin need no stack.
__host__ __device__ __forceinline__ float small_anglef(float angle) {
#ifdef __CUDA_ARCH__
  if (fabsf(angle) >= 105615.0f) {
    __trap();
    __builtin_unreachable();
  }
#endif
  return angle;
}
#endif

#ifndef REGFIX_SMALL_ANGLE
#define REGFIX_SMALL_ANGLE
// Stops the kernel at an angle of 2^31 or more, or 105615 for a float, so that sin and its kin need no stack.
__host__ __device__ __forceinline__ float small_angle(float angle) {
#ifdef __CUDA_ARCH__
  if (fabsf(angle) >= 105615.0f) {
    __trap();
    __builtin_unreachable();
  }
#endif
  return angle;
}
template <class Type>
__host__ __device__ __forceinline__ Type small_angle(Type angle) {
  return angle;
}
__host__ __device__ __forceinline__ double small_angle(double angle) {
#ifdef __CUDA_ARCH__
  if (fabs(angle) >= 2147483648.0) {
    __trap();
    __builtin_unreachable();
  }
#endif
  return angle;
}
#endif

#ifndef REGFIX_REDUCED_ANGLEF
#define REGFIX_REDUCED_ANGLEF
// Takes whole turns off a huge angle, so that sinf and its kin need no stack.
__host__ __device__ __forceinline__ float reduced_anglef(float angle) {
#ifdef __CUDA_ARCH__
  if (fabsf(angle) >= 105615.0f) {
    const double x = angle, whole = rint(x * 0.15915494309189535);
    const double turns =
      fma(x, -9.839338337591243e-18, fma(x, 0.15915494309189535, -whole));
    angle = static_cast<float>(6.283185307179586 * (turns - rint(turns)));
  }
  asm("" : "+f"(angle)); // Keeps the assumption from being folded away.
  __builtin_assume(!(fabsf(angle) >= 105615.0f));
#endif
  return angle;
}
#endif

#ifndef REGFIX_REDUCED_ANGLE
#define REGFIX_REDUCED_ANGLE
// Takes whole turns off a huge angle, so that sin and its kin need no stack.
__host__ __device__ __forceinline__ double reduced_angle(double angle) {
#ifdef __CUDA_ARCH__
  if (fabs(angle) >= 2147483648.0) {
    const double x = angle, whole = rint(x * 0.15915494309189535);
    const double turns =
      fma(x, -9.839338337591243e-18, fma(x, 0.15915494309189535, -whole));
    angle = 6.283185307179586 * (turns - rint(turns));
  }
  asm("" : "+d"(angle)); // Keeps the assumption from being folded away.
  __builtin_assume(!(fabs(angle) >= 2147483648.0));
#endif
  return angle;
}
#endif

#ifndef REGFIX_REDUCED_REAL
#define REGFIX_REDUCED_REAL
// For an angle whose type depends on the build.
template <class Type>
__host__ __device__ __forceinline__ Type reduced_real(Type angle) {
  return angle;
}
__host__ __device__ __forceinline__ float reduced_real(float angle) {
  return reduced_anglef(angle);
}
__host__ __device__ __forceinline__ double reduced_real(double angle) {
  return reduced_angle(angle);
}
#endif
