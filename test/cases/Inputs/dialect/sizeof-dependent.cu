// nvcc needs no `typename` in a sizeof.
template <class T> struct Root {
  struct Tile { T value[3]; };
};
template <class T> __global__ void tile_bytes(int *out) {
  static_assert(sizeof(Root<T>::Tile) == 3 * sizeof(T), "it is the size of the type");
  *out = sizeof(Root<T>::Tile);
}
void launch(int *out) { tile_bytes<double><<<1, 1>>>(out); }
