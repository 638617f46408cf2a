sed -i -e 's|// more|out[t] += tail_hash<32>(in + t, n + 32);|' main.cu
