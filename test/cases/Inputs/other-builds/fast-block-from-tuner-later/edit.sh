sed -i 's/{ return 128; }/{ static int trial = 0; return 32 * (1 + trial++ % 4); }/' main.cu
