sed -i 's/kCarry = false/kCarry = true/' main.cu
