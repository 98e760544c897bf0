// The module that any processor can load, and that says which of the others it can.
#include <nanobind/nanobind.h>

#include "common/processor.hpp"

NB_MODULE(_cpu, module) { module.def("path_count", &bitsleft::path_count); }
