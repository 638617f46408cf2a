sed -i -e '/__launch_bounds__/s/4 \* WARP_SIZE/8 * WARP_SIZE/' -e '/<<</s/4 \* WARP_SIZE/8 * WARP_SIZE/g' main.cu
