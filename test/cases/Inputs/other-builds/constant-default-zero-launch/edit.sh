sed -i 's/^  return report/  weigh<<<8, 128>>>(out, 0);\n&/' main.cu
