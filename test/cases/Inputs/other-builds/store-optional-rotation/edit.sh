sed -i 's/kRotate = false/kRotate = true/' main.cu
