#include "version.hpp"

const int library_major = SIM_MAJOR;
