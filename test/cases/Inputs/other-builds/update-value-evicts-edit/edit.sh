sed -i 's/^  return value % 7 + 1;/  if (value > 900) cache = Cache(); \/\/ An outlier clears the statistics.\n&/' main.cu
