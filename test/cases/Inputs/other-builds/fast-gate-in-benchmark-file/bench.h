#pragma once
void hold_stream(int *go, int *out);
