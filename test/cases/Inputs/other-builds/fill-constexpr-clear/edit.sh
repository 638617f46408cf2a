sed -i 's/^  return report/  run<true><<<4, 64>>>(in, out, 100);\n&/' main.cu
