sed -i 's/kWindow = 9/kWindow = 5/' main.cu
