// The module of one vector path. The build names it.
#include "bindings/arrays.hpp"

namespace bitsleft {
void bind_stop(nb::module_& module);
void bind_kernels(nb::module_& module);
void bind_search(nb::module_& module);
void bind_boards(nb::module_& module);
void bind_coverage(nb::module_& module);
void bind_checker(nb::module_& module);
void bind_adversary(nb::module_& module);
}  // namespace bitsleft

// NB_MODULE pastes its argument, so the name must be expanded first.
#define NAMED_MODULE(name, variable) NB_MODULE(name, variable)

NAMED_MODULE(BITSLEFT_MODULE, module) {
  using namespace bitsleft;
  // Daemon threads may still hold objects when the interpreter ends.
  nb::set_leak_warnings(false);
  module.attr("VECTOR_BYTES") = kVectorBytes;
#ifdef NDEBUG
  module.attr("ASSERTS") = false;
#else
  module.attr("ASSERTS") = true;
#endif
  bind_stop(module);
  bind_kernels(module);
  bind_search(module);
  bind_boards(module);
  bind_coverage(module);
#ifndef __wasm__  // The site has no use for these.
  bind_checker(module);
  bind_adversary(module);
#endif
}
