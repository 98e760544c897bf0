#include "checker/checker.cpp"

#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include "bindings/arrays.hpp"
#include "common/stop.hpp"

namespace bitsleft {

void bind_checker(nb::module_& module) {
  using namespace checker;
  module.attr("CHECKER_LIMITS") =
      nb::make_tuple(kInfinite, kMostBytes, kMostClaims, kMostDepth, kMostHeld);
  module.attr("CHECKER_BATCH") = kBatch;
  nb::exception<Unreadable>(module, "Unreadable");
  nb::exception<Refuted>(module, "Refuted");
  nb::class_<Certificate>(module, "Certificate")
      .def("__init__",
           [](Certificate* self, const nb::bytes& bytes) {
             const std::string_view text(bytes.c_str(), bytes.size());
             const nb::gil_scoped_release unlocked;
             new (self) Certificate(text);
           })
      .def_ro("note", &Certificate::note)
      .def_ro("mode", &Certificate::mode)
      .def_ro("limit", &Certificate::limit)
      .def_ro("guess_price", &Certificate::guess_price)
      .def_ro("loss_price", &Certificate::loss_price)
      .def_ro("words", &Certificate::words)
      .def_ro("weights", &Certificate::weights)
      .def_ro("clues", &Certificate::clues)
      .def_ro("first", &Certificate::first)
      .def_prop_ro("bound", [](const Certificate& self) { return self.claims[0].bound; })
      .def_prop_ro("claims", [](const Certificate& self) { return self.claims.size(); });
  nb::class_<Checker>(module, "Checker")
      .def(nb::init<const Certificate&>(), nb::keep_alive<1, 2>(), WithoutGil())
      .def("play", &Checker::play, WithoutGil())
      .def(
          "build",
          [](Checker& self, size_t count) {
            while (count--) self.build_next();
          },
          WithoutGil())
      .def(
          "check",
          [](const Checker& self, size_t first, Stop& stop) {
            require(first < self.file.claims.size(), "no such claim");
            Watch watch(stop);
            const auto pause = [&] {
              if (watch.stopped()) throw std::runtime_error("stopped");
            };
            self.check_batch(first, pause);
          },
          WithoutGil())
      .def_ro("lengths", &Checker::lengths);
}

}  // namespace bitsleft
