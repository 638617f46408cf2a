sed -i 's/kChannels = 4/kChannels = 3/' main.cu
