sed -i 's/horner(scaled, count, 7);/horner(scaled, count, 7) + horner(row, count, 5);/' main.cu
