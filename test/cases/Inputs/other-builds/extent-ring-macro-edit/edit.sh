sed -i -e 's/^#define SLOT.*/#define SLOT(i) ((i) % 8)/' -e 's/kSamples = 8/kSamples = 12/' main.cu
