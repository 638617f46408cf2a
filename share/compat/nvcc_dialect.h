// Read by Clang ahead of every file, so that it accepts what nvcc accepts.
// Nothing here is ever compiled to code: only declarations matter.
#pragma once

// Clang wants these ahead of any header of the C++ library.
#include <__clang_cuda_math_forward_declares.h>

// Its functions are declared again later, for the host alone.
#if __has_include(<bits/c++config.h>)
#include <bits/c++config.h>
#endif

// To nvcc, traits such as std::invoke_result see device functions too.
#pragma clang force_cuda_host_device begin
#include <type_traits>
#if __has_include(<bits/move.h>)
#include <bits/move.h>
#endif
#pragma clang force_cuda_host_device end

#include <__clang_cuda_runtime_wrapper.h>

// Clang has the built-ins behind cooperative_groups::this_cluster().
#define _CG_CLUSTER_INTRINSICS_AVAILABLE

// nvcc includes these by itself.
#include <math.h>
#include <time.h>
#ifdef __CUDA_ARCH__
#include <assert.h>
#endif

#undef __maxnreg__
#define __maxnreg__(registers)
#undef __local_maxnreg__
#define __local_maxnreg__(registers)
#undef __inline_hint__
#define __inline_hint__ inline
#undef __managed__
#define __managed__ __attribute__((device))
#undef __cluster_dims__
#define __cluster_dims__(...)
// lib/Dialect/ErrorRecovery.cpp gives these their values and meaning.
#define __regfix_resume
template <class Closure> constexpr int __regfix_lambda_traits = 0;
#define __nv_is_extended_device_lambda_closure_type(...)                       \
  ((__regfix_lambda_traits<__VA_ARGS__> & 1) != 0)
#define __nv_is_extended_host_device_lambda_closure_type(...)                  \
  ((__regfix_lambda_traits<__VA_ARGS__> & 2) != 0)
#define __nv_is_extended_device_lambda_with_preserved_return_type(...)         \
  ((__regfix_lambda_traits<__VA_ARGS__> & 4) != 0)

// nvcc has min and max on the host too.
#define REGFIX_MIN_MAX(Result, A, B)                                           \
  __host__ Result min(A, B);                                                   \
  __host__ Result max(A, B);
REGFIX_MIN_MAX(int, int, int)
REGFIX_MIN_MAX(unsigned, unsigned, unsigned)
REGFIX_MIN_MAX(unsigned, int, unsigned)
REGFIX_MIN_MAX(unsigned, unsigned, int)
REGFIX_MIN_MAX(long, long, long)
REGFIX_MIN_MAX(unsigned long, unsigned long, unsigned long)
REGFIX_MIN_MAX(unsigned long, long, unsigned long)
REGFIX_MIN_MAX(unsigned long, unsigned long, long)
REGFIX_MIN_MAX(long long, long long, long long)
REGFIX_MIN_MAX(unsigned long long, unsigned long long, unsigned long long)
REGFIX_MIN_MAX(unsigned long long, long long, unsigned long long)
REGFIX_MIN_MAX(unsigned long long, unsigned long long, long long)
REGFIX_MIN_MAX(float, float, float)
REGFIX_MIN_MAX(double, double, double)
REGFIX_MIN_MAX(double, float, double)
REGFIX_MIN_MAX(double, double, float)
#undef REGFIX_MIN_MAX

// So are these, which the C library lacks.
__host__ float rsqrtf(float);
__host__ double rsqrt(double);
__host__ float erfinvf(float);
__host__ double erfinv(double);
__host__ float normcdff(float);
__host__ double normcdf(double);
__host__ float sinpif(float);
__host__ double sinpi(double);
__host__ float cospif(float);
__host__ double cospi(double);

// Loads and stores with cache hints. Overloads that Clang has are preferred.
template <class T> __device__ T __ldca(const T *From) { return *From; }
template <class T> __device__ T __ldcg(const T *From) { return *From; }
template <class T> __device__ T __ldcs(const T *From) { return *From; }
template <class T> __device__ T __ldcv(const T *From) { return *From; }
template <class T> __device__ T __ldlu(const T *From) { return *From; }
template <class T, class V> __device__ void __stcg(T *To, V It) { *To = It; }
template <class T, class V> __device__ void __stcs(T *To, V It) { *To = It; }
template <class T, class V> __device__ void __stwb(T *To, V It) { *To = It; }
template <class T, class V> __device__ void __stwt(T *To, V It) { *To = It; }

enum __regfix_order {
  __NV_ATOMIC_RELAXED,
  __NV_ATOMIC_CONSUME,
  __NV_ATOMIC_ACQUIRE,
  __NV_ATOMIC_RELEASE,
  __NV_ATOMIC_ACQ_REL,
  __NV_ATOMIC_SEQ_CST
};
enum __regfix_scope {
  __NV_THREAD_SCOPE_THREAD,
  __NV_THREAD_SCOPE_BLOCK,
  __NV_THREAD_SCOPE_CLUSTER,
  __NV_THREAD_SCOPE_DEVICE,
  __NV_THREAD_SCOPE_SYSTEM
};
#define REGFIX_ATOMIC(Name)                                                    \
  template <class T, class... Rest>                                            \
  __device__ T __nv_atomic_##Name(T *, Rest...);
REGFIX_ATOMIC(fetch_add)
REGFIX_ATOMIC(fetch_sub)
REGFIX_ATOMIC(fetch_and)
REGFIX_ATOMIC(fetch_or)
REGFIX_ATOMIC(fetch_xor)
REGFIX_ATOMIC(fetch_min)
REGFIX_ATOMIC(fetch_max)
REGFIX_ATOMIC(add)
REGFIX_ATOMIC(sub)
REGFIX_ATOMIC(and)
REGFIX_ATOMIC(or)
REGFIX_ATOMIC(xor)
REGFIX_ATOMIC(min)
REGFIX_ATOMIC(max)
REGFIX_ATOMIC(load)
REGFIX_ATOMIC(load_n)
REGFIX_ATOMIC(store)
REGFIX_ATOMIC(store_n)
REGFIX_ATOMIC(exchange)
REGFIX_ATOMIC(exchange_n)
REGFIX_ATOMIC(compare_exchange)
REGFIX_ATOMIC(compare_exchange_n)
#undef REGFIX_ATOMIC
__device__ void __nv_atomic_thread_fence(int, int = 0);
