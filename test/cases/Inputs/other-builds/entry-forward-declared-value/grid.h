#pragma once
struct Grid { int nx, ny; };
