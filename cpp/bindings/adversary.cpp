#include "adversary/win_in_three.hpp"
#include "bindings/arrays.hpp"

namespace bitsleft {
namespace {

template <class Pattern>
void bind_win_in_three(nb::module_& module, const char* name) {
  using Screen = adversary::WinInThree<Pattern>;
  nb::class_<Screen>(module, name)
      .def("__init__",
           [](Screen* self, const WordArray& guess_array, const WordArray& answer_array) {
             const Words guesses = as_words(guess_array), answers = as_words(answer_array);
             require(guesses.length == answers.length, "guesses and answers differ in length");
             require((guesses.length > kPlacesPerByte) == (sizeof(Pattern) == 2),
                     "wrong pattern width");
             new (self) Screen(guesses, answers);
           })
      .def("may_begin_with", [](Screen& self, size_t guess) {
        require(guess < self.guesses(), "no such guess");
        return self.may_begin_with(guess);
      });
}

}  // namespace

void bind_adversary(nb::module_& module) {
  bind_win_in_three<uint8_t>(module, "WinInThree");
  bind_win_in_three<uint16_t>(module, "WideWinInThree");
}

}  // namespace bitsleft
