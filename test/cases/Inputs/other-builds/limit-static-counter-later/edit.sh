sed -i 's|^  return bins\[in\[t\] % 24\];|  static int calls = 0;\n  if (t == 0) return ++calls;\n&|' main.cu
