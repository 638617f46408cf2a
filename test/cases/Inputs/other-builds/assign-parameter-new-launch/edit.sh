sed -i 's/^  return report/  step<Dense><<<1, 16>>>(8);\n  return report/' main.cu
