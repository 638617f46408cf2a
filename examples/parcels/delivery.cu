// Works out on which day of the year each parcel is due.
#include "calendar.cuh"

__global__ void due_days(const int *month, const int *day, const int *transit,
                         bool leap, int *due, int count) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count)
    due[i] = day_of_year(month[i], day[i], leap) + transit[i];
}

void schedule(const int *month, const int *day, const int *transit, bool leap,
              int *due, int count) {
  due_days<<<(count + 255) / 256, 256>>>(month, day, transit, leap, due, count);
}
