sed -i 's/^  return report/  run<<<4, 64>>>(device_input<unsigned>(65536), out, 100);\n&/' main.cu
