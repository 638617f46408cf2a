int block_size() { return 256; }
