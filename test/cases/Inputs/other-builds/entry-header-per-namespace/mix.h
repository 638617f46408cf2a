#pragma once
namespace fast {
#include "api.h"
}
#ifdef WITH_REFERENCE
namespace reference {
#include "api.h"
}
#endif
