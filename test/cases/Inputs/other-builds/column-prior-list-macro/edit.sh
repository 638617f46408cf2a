sed -i 's/define PRIORS 4/define PRIORS 4, 3, 2, 1/' main.cu
