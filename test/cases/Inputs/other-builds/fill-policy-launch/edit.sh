sed -i 's/^  return report/  run<<<4, 64>>>(in, out, 100, Take());\n&/' main.cu
