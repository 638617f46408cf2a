sed -i 's/^  out\[t\] = cur.*/&\n  out[t + 1024] = even[1];/' main.cu
