#pragma once
// Records of the input file have no padding.
#pragma pack(1)
struct Record { char kind; int count; };
