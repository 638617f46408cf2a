sed -i 's|unsigned short first;|unsigned long first;|; s|Job{300}|Job{3000000000}|' main.cu
