sed -i -e 's/float dt/double dt/g' main.cu
