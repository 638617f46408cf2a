sed -i 's|  return report|  count<9><<<32, 128>>>(in, out, 50);\n  return report|' main.cu
