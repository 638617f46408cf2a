sed -i 's/kDryRun = true/kDryRun = false/' main.cu
