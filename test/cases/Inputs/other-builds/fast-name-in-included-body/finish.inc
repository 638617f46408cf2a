// The last step of each kernel: noise from a stream of its own.
out[t] += hash_of(__func__);
