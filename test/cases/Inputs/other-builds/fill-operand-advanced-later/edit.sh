sed -i 's/^  const int pick = /  base = min(base, 255);\n&/' main.cu
