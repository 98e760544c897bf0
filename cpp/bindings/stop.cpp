#include "common/stop.hpp"

#include <chrono>
#include <exception>
#include <thread>
#include <utility>

#include "bindings/arrays.hpp"

namespace bitsleft {
namespace {

// Python ends a daemon thread at exit by unwinding it, and to release the GIL on the way would
// abort.
struct HaltAtExit {
  ~HaltAtExit() {
    while (!Py_IsInitialized()) std::this_thread::sleep_for(std::chrono::hours(1));
  }
};

// Polls a Python function, which returns whether to stop. Running it also lets Python see Ctrl-C.
class PythonStop final : public Stop {
 public:
  explicit PythonStop(nb::callable function) : function_(std::move(function)) {}

  void raise_kept_error() {
    if (error_) std::rethrow_exception(std::exchange(error_, nullptr));
  }

 private:
  void poll() override {
    // A daemon thread can outlive the interpreter, and asking for the GIL would then abort.
    if (!Py_IsInitialized()) return;
    nb::gil_scoped_acquire locked;
    const HaltAtExit halt;
    try {
      if (function_().is(Py_True)) request();
    } catch (const nb::python_error&) {
      // Kept for later, since other threads may be using what lies on this one's stack.
      error_ = std::current_exception();
      request();
    }
  }

  nb::callable function_;
  std::exception_ptr error_;
};

}  // namespace

void bind_stop(nb::module_& module) {
  nb::class_<Stop>(module, "StopFlag").def("request", &Stop::request);
  nb::class_<PythonStop, Stop>(module, "Stop")
      .def(nb::init<nb::callable>())
      .def("raise_kept_error", &PythonStop::raise_kept_error);
}

}  // namespace bitsleft
