sed -i 's/^  return report/  tickets<true><<<2, 128>>>(in, out, 150);\n&/' main.cu
