sed -i 's/^  return feed.data\[k\];/  if (feed.data[k] > 800) feed.lane = 0; \/\/ Large values go to the first lane.\n&/' main.cu
