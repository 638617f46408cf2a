sed -i 's/fold_first(v, count)/fold_first(v, sqrtf(count * 9.0f - 20.0f))/' main.cu
