// How the host declares and sets a __constant__ pointer.
// RUN: %{why} regfix-constant-pointer
#define UPLOAD(symbol, p) cudaMemcpyToSymbol(symbol, &p, sizeof p)

__device__ int storage[4];
__constant__ int *initialised = storage;
// WHY: :[[@LINE-1]]:{{.*}} no fix: it has an initialiser, or is declared for other files too

__constant__ int *in_a_global;
// WHY: :[[@LINE-1]]:{{.*}} no fix: a global's initialiser names it
const size_t bytes = sizeof in_a_global;

__constant__ int *never_set;
// WHY: :[[@LINE-1]]:{{.*}} no fix: no copy to it, or no read of it, is in sight
__global__ void read_never_set() { *never_set = 1; }

__constant__ int *queued;
// WHY: :[[@LINE-1]]:{{.*}} no fix: the copy on line [[@LINE+1]] is asynchronous
void set_queued(int *p) { cudaMemcpyToSymbolAsync(queued, &p, sizeof p); }

__constant__ int *read_back;
// WHY: :[[@LINE-1]]:{{.*}} no fix: on line [[@LINE+1]], the host uses it other than to copy to it
void get(int **p) { cudaMemcpyFromSymbol(p, read_back, sizeof *p); }

__constant__ int *halves[2];
// WHY: :[[@LINE-1]]:{{.*}} no fix: line [[@LINE+1]] does not copy all of it from the host
void set_half(int *p) { cudaMemcpyToSymbol(halves, &p, sizeof p); }

__constant__ int *indexed[2];
// WHY: :[[@LINE-1]]:{{.*}} no fix: on line [[@LINE+1]], it is not simply read in device code
__global__ void read_indexed(int i) { *indexed[i] = 1; }

__constant__ int size; __constant__ int *crowded;
// WHY: :[[@LINE-1]]:{{.*}} no fix: its declaration is spelled in a macro, or shares its line
__global__ void read_crowded() { *crowded = 1; }
void run_crowded(int *p) { cudaMemcpyToSymbol(crowded, &p, sizeof p); read_crowded<<<1, 1>>>(); }

__constant__ int *measured;
// WHY: :[[@LINE-1]]:{{.*}} no fix: its declaration or its size is needed elsewhere
__global__ void read_measured() { *measured = 1; }
void run_measured(int *p) { cudaMemcpyToSymbol(measured, &p, sizeof p); read_measured<<<1, 1>>>(); }
size_t constant_bytes() { return sizeof measured; }

__constant__ int *uploaded;
// WHY: :[[@LINE-1]]:{{.*}} no fix: a copy is spelled in a macro
__global__ void read_uploaded() { *uploaded = 1; }
void run_uploaded(int *p) { UPLOAD(uploaded, p); read_uploaded<<<1, 1>>>(); }

__constant__ int *sized;
// WHY: :[[@LINE-1]]:{{.*}} no fix: a copy names the symbol in its source
__global__ void read_sized() { *sized = 1; }
void run_sized(char *bytes) { cudaMemcpyToSymbol(sized, bytes + sizeof sized, 8); read_sized<<<1, 1>>>(); }
