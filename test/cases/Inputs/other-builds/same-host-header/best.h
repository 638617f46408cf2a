#pragma once
#include "hd.h"
struct Best {
  int key, place, count;
  HD Best() : key(0), place(0), count(0) {}
  HD Best(int k, int p) : key(k), place(p), count(1) {}
  HD Best(const Best &o) : key(o.key), place(o.place), count(o.count) {}
  HD Best &operator=(const Best &o) {
    if (this == &o) return *this;
    key = o.key;
    place = o.place;
    count = o.count;
    return *this;
  }
};
