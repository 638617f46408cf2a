#!/bin/sh
# nvcc, but a dry run says that it belongs to CUDA 12.
case " $* " in
*-dryrun\ *) nvcc "$@" 2>&1 | sed 's/__CUDACC_VER_MAJOR__=[0-9]*/__CUDACC_VER_MAJOR__=12/g' >&2 ;;
*) exec nvcc "$@" ;;
esac
