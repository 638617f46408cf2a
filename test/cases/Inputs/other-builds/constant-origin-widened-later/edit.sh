sed -i 's/float3 origin;/double3 origin;/' main.cu
