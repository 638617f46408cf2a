void run_in_pairs(const void *kernel) {
  cudaFuncSetAttribute(kernel, cudaFuncAttributeRequiredClusterWidth, 2);
  cudaFuncSetAttribute(kernel, cudaFuncAttributeRequiredClusterHeight, 1);
  cudaFuncSetAttribute(kernel, cudaFuncAttributeRequiredClusterDepth, 1);
}
