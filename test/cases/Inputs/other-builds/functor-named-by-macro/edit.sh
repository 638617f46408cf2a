sed -i 's/{ return 0; }/{ static int frame; return 512 * frame++; }/' main.cu
