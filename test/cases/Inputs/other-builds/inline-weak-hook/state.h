#pragma once
struct State { unsigned words[4]; };
