#include <nanobind/stl/tuple.h>

#include "bindings/arrays.hpp"
#include "kernels/bit_bounds.hpp"
#include "kernels/splits.hpp"
#include "kernels/two_step.hpp"
#include "kernels/waste.hpp"

namespace bitsleft {
namespace {

Words answers_for(int length, const WordArray& answers) {
  require(answers.shape(1) == size_t(length), "guesses and answers differ in length");
  return as_words(answers);
}

const double* chances_of(Words answers, const Array<const double>& chances) {
  require(answers.count > 0 && chances.size() == answers.count, "one chance for each answer");
  return chances.data();
}

Rule rule_of(bool tagged) { return tagged ? Rule::kTagged : Rule::kWordle; }

// `Coloured` and `Stored` of core/kernels.py.
using Coloured = std::tuple<WordArray, WordArray, bool>;
using Numbers = Array<const int64_t>;
template <class Pattern>
using Stored = std::tuple<Numbers, Numbers, Array<const Pattern, 2>, int>;

Pairs as_pairs(const Coloured& given) {
  const auto& [guess_array, answers, tagged] = given;
  const Words guesses = as_words(guess_array);
  return {guesses, answers_for(guesses.length, answers), rule_of(tagged)};
}

bool all_below(const auto& numbers, size_t end) {
  // With no early exit, the loop vectorises.
  uint64_t highest = 0;
  for (const int64_t number : std::span(numbers.data(), numbers.size()))
    highest = std::max<uint64_t>(highest, number);
  return highest < end || numbers.size() == 0;
}

template <class Pattern>
Pairs as_pairs(const Stored<Pattern>& given) {
  const auto& [columns, rows, cells, length] = given;
  require(length >= 3 && length <= kMaxLength, "words have 3 to 10 letters");
  require((length > kPlacesPerByte) == (sizeof(Pattern) == 2), "wrong pattern width");
  require(all_below(rows, cells.shape(0)) && all_below(columns, cells.shape(1)), "no such word");
  return {.guesses = {nullptr, columns.size(), length},
          .answers = {nullptr, rows.size(), length},
          .table = {cells.data(), cells.shape(1), columns.data(), rows.data()}};
}

template <class Pattern>
void patterns(const Coloured& given, const Array<Pattern, 2>& out) {
  const auto [guesses, answers, rule, _] = as_pairs(given);
  require(out.shape(0) == answers.count && out.shape(1) == guesses.count, "wrong output shape");
  require((guesses.length > kPlacesPerByte) == (sizeof(Pattern) == 2), "wrong pattern width");
  fill_patterns(guesses, answers, rule, out.data(), guesses.count);
}

template <class Given>
void bits(const Given& given, const Array<const double>& chances, const Array<double>& out) {
  const Pairs pairs = as_pairs(given);
  require(out.size() == pairs.guesses.count, "wrong output shape");
  expected_bits(pairs, chances_of(pairs.answers, chances), out.data());
}

template <class Given>
void buckets(const Given& given, const Array<const double>& chances, const Array<double, 2>& out) {
  const Pairs pairs = as_pairs(given);
  require(out.shape(0) == pairs.guesses.count && out.shape(1) == pairs.most_buckets(),
          "wrong output shape");
  bucket_chances(pairs, chances_of(pairs.answers, chances), out.data());
}

template <class Given>
void largest(const Given& given, const Array<uint32_t>& out) {
  const Pairs pairs = as_pairs(given);
  require(out.size() == pairs.guesses.count, "wrong output shape");
  largest_buckets(pairs, out.data());
}

// `Draws` of core/kernels.py.
using GivenDraws = std::tuple<WordArray, Array<const double>, Numbers, Array<const int64_t, 2>,
                              Array<const double>>;

void waste(const WordArray& guess_array, const GivenDraws& given, const Array<double>& out) {
  const auto& [word_array, chances, end_array, answers, shares] = given;
  const Words guesses = as_words(guess_array), words = answers_for(guesses.length, word_array);
  const std::span ends(end_array.data(), end_array.size());
  require(!ends.empty() && ends[0] > 0 && std::ranges::is_sorted(ends) &&
              size_t(ends.back()) == words.count,
          "the sets must hold the words");
  require(all_below(answers, words.count), "no such word");
  require(out.size() == guesses.count && shares.size() == answers.shape(0), "wrong shape");
  waste_by_play(guesses,
                {words,
                 chances_of(words, chances),
                 ends,
                 answers.shape(1),
                 answers.data(),
                 {shares.data(), shares.size()}},
                out.data());
}

// A converted output would be a copy, and the caller would never see it.
auto output() { return nb::arg().noconvert(); }

template <class Given>
void bind_splits(nb::module_& module) {
  module.def("expected_bits", &bits<Given>, nb::arg(), nb::arg(), output(), WithoutGil());
  module.def("bucket_chances", &buckets<Given>, nb::arg(), nb::arg(), output(), WithoutGil());
  module.def("largest_buckets", &largest<Given>, nb::arg(), output(), WithoutGil());
}

std::vector<uint32_t> words_of(size_t count, const Numbers& numbers) {
  require(all_below(numbers, count), "no such word");
  return {numbers.data(), numbers.data() + numbers.size()};
}

std::vector<uint32_t> answers_of(const BitBounds& bounds, const Numbers& answers,
                                 const Array<const double>& chances) {
  require(answers.size() > 0 && chances.size() == answers.size(), "one chance for each answer");
  return words_of(bounds.words().count, answers);
}

void each_bound(const BitBounds& self, const Numbers& legal, const Numbers& answers,
                const Array<const double>& chances, const Array<double>& out) {
  require(out.size() == legal.size(), "wrong output shape");
  self.each(words_of(self.words().count, legal),
            self.feature_bits(answers_of(self, answers, chances), chances.data()), out.data());
}

double most(const BitBounds& self, const Numbers& legal, const Numbers& answers,
            const Array<const double>& chances) {
  const auto guesses = words_of(self.words().count, legal);
  BitBounds::Survey survey;
  return self.most(guesses, answers_of(self, answers, chances), chances.data(), survey).bits;
}

void new_two_step(TwoStep* self, const BitBounds& bounds, const Numbers& answers,
                  const Array<const double>& chances, int mode) {
  require(mode >= 0 && mode <= int(TwoStep::Mode::kUltra), "no such mode");
  new (self)
      TwoStep(bounds, answers_of(bounds, answers, chances), chances.data(), TwoStep::Mode(mode));
}

void two_step_bits(TwoStep& self, const Numbers& openers, double bar, const Array<double>& out) {
  require(out.size() == openers.size(), "wrong output shape");
  double* bits = out.data();
  for (const uint32_t opener : words_of(self.guess_count(), openers))
    *bits++ = self.bits(opener, bar);
}

}  // namespace

void bind_kernels(nb::module_& module) {
  module.def("patterns", &patterns<uint8_t>, nb::arg(), output(), WithoutGil());
  module.def("patterns", &patterns<uint16_t>, nb::arg(), output(), WithoutGil());
  module.def("waste_by_play", &waste, nb::arg(), nb::arg(), output(), WithoutGil());
  bind_splits<Coloured>(module);
  bind_splits<Stored<uint8_t>>(module);
  bind_splits<Stored<uint16_t>>(module);
  nb::class_<BitBounds>(module, "BitBounds")
      .def("__init__",
           [](BitBounds* self, const WordArray& guesses, bool tagged) {
             new (self) BitBounds(as_words(guesses), rule_of(tagged));
           })
      .def("each", &each_bound, nb::arg(), nb::arg(), nb::arg(), output(), WithoutGil())
      .def("most", &most, WithoutGil());
  nb::class_<TwoStep>(module, "TwoStep")
      .def("__init__", &new_two_step, nb::keep_alive<1, 2>())
      .def("bits", &two_step_bits, nb::arg(), nb::arg(), output(), WithoutGil());
}

}  // namespace bitsleft
