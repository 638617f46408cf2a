sed -i -e 's/return (seed + k) \* 2654435761u >> 24;/seed = seed * 1664525u + 1013904223u; return seed >> 24;/' main.cu
