#pragma once
#ifndef __CUDACC__
#define __host__
#define __device__
#endif
#define HD __host__ __device__
