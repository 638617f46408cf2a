sed -i 's/^  float gain;/  double gain;/' main.cu
