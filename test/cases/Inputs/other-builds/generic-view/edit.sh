sed -i 's/follow(row, steps);/follow(row, steps) + follow(Column(in + threadIdx.x, 64), steps);/' main.cu
