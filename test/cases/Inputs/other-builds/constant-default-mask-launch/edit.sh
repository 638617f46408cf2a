sed -i 's/^  return report/  window_sum<<<2, 128>>>(out, start + 1024);\n&/' main.cu
