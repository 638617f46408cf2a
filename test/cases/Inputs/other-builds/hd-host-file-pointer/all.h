#pragma once
#include "score.h"
#include <functional>
