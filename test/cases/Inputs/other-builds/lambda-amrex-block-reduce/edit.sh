sed -i 's/define AMREX_GPU_MAX_THREADS 256/define AMREX_GPU_MAX_THREADS 128/' amrex.h
