level = level * cosf(0.5f * tick) + 1;
