sed -i 's|int below = 0;|int below = depth ? score(in, id / 2, n, depth - 1) : 0;|' main.cu
