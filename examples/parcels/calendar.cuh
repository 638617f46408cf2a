#pragma once

// The day of the year, from 0, of a date whose month and day count from 0.
__device__ inline int day_of_year(int month, int day, bool leap) {
  const short first[2][12] = {
      {0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334},
      {0, 31, 60, 91, 121, 152, 182, 213, 244, 274, 305, 335}};
  return first[leap][month] + day;
}
