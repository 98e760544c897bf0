// Rules guesses out for a set by what they achieve on larger sets that many buckets lie in.
//
// The reach of a guess on a set is the set's weight less the overlap: the heaviest word of each
// bucket. Adding words never lowers it. A clue gives its bucket some traits, such as "has no E", so
// a guess's reach on all the answers with those traits is a ceiling for the bucket. Thousands of
// guesses share their most telling traits, so one scan serves them all.
#pragma once

#include "search/kernels/scanner.hpp"

namespace bitsleft::search {

// What one tile says of the answer. Up to four, side by side, name the answers that have them all.
class Trait {
 public:
  static constexpr int kBits = 16;

  Trait(unsigned tile, unsigned place, uint8_t letter)
      : code(uint16_t((tile + 1) << 12 | (tile ? place << 8 : 0) | letter)) {}
  explicit Trait(uint16_t code) : code(code) {}

  template <class Pattern>
  void keep(const Matrix<Pattern>& matrix, int length, ColumnSet& words) const {
    const unsigned tile = (code >> 12) - 1;
    for (size_t block = 0; block < words.blocks.size(); ++block) {
      const auto lacking = [&](int place) {
        return nonzero_lanes(load_bytes(matrix.letters_at(place) + block * kVectorBytes) ^
                             uint8_t(code));
      };
      LaneSet absent = kAllLanes;
      for (int place = 0; place < length; ++place) absent &= lacking(place);
      const LaneSet not_here = lacking(code >> 8 & 15);
      words.blocks[block] &= tile == 0 ? absent : tile == 1 ? not_here & ~absent : ~not_here;
    }
  }

  uint16_t code;
};

template <class Pattern>
class Ceilings {
 public:
  Ceilings(const Problem& problem, Meter& meter, Scanner<Pattern>& scanner)
      : words_(problem.words), room_(problem.ceiling_room), meter_(meter), scanner_(scanner) {}

  // Gathers the ceilings that the set's matrix has for it, and returns whether there are any.
  bool gather(const Set<Pattern>& set) {
    found_.clear();
    wanted_.clear();
    if (set.clue.guess == Clue::kNone || !is_on(Shortcut::kCeilings)) return false;
    const Matrix<Pattern>& matrix = *set.matrix;
    {
      const std::lock_guard lock(matrix.supersets.mutex);
      // The rarest two, three and four traits together, as far as they are known. The last of those
      // lies within the others, and so has the lowest ceilings. Then each other trait by itself.
      list_traits(set);
      uint64_t name = 0;
      size_t joined = 0;
      for (; joined < std::min<size_t>(traits_.size(), 64 / Trait::kBits); ++joined) {
        name = name << Trait::kBits | traits_[joined].second;
        // Single traits are few, but there is no end to the ways of joining them.
        const size_t bytes = 2 * sizeof(Superset) + matrix.rows() / 8;
        if (!matrix.supersets.by_name.contains(name) && !pay(matrix, bytes)) break;
        Superset& joint = superset(matrix, name);
        if (!joint.reaches.empty()) found_.clear();
        use(joint);
        if (joint.reaches.empty()) break;
      }
      for (size_t i = std::max<size_t>(joined, 1); i < traits_.size(); ++i)
        use(superset(matrix, traits_[i].second));
    }
    if (found_.empty()) return false;

    least_.resize(matrix.stride());
    uint8_t* least = least_.data();
    for (size_t first = 0; first < matrix.columns(); first += kVectorBytes) {
      Bytes lowest = splat(255);
      for (const uint8_t* reaches : found_) lowest = lesser(lowest, load_bytes(reaches + first));
      std::memcpy(least + first, &lowest, sizeof lowest);
    }
    meter_.spend(200 + found_.size() * matrix.columns() / 128);
    return true;
  }

  // A ceiling for each column, in the matrix's steps of reach.
  const uint8_t* least() const { return least_.data(); }

  // A superset is scanned once its buckets have spent as much work as that takes.
  void charge(const Set<Pattern>& set, uint64_t work) {
    const Matrix<Pattern>& matrix = *set.matrix;
    for (Superset* superset : wanted_) {
      std::unique_lock lock(matrix.supersets.mutex);
      const uint64_t price = tuned<uint64_t>(scan_work(superset->size, matrix.columns()), 0);
      if (superset->ordered) continue;
      superset->spent += work;
      if (superset->spent < price) continue;
      if (!pay(matrix, matrix.stride())) return;
      superset->ordered = true;
      lock.unlock();
      std::vector<uint8_t> reaches = measure(matrix, *superset);
      lock.lock();
      superset->reaches = std::move(reaches);
    }
  }

 private:
  bool pay(const Matrix<Pattern>& matrix, size_t bytes) {
    if (!room_.take(bytes)) return false;
    matrix.supersets.bytes += bytes;
    return true;
  }

  void list_traits(const Set<Pattern>& set) {
    const Matrix<Pattern>& matrix = *set.matrix;
    const uint8_t *guess = words_[set.clue.guess], *member = words_[matrix.words[set.rows[0]]];
    traits_.clear();
    for (int place = 0, rest = set.clue.pattern; place < words_.length; ++place, rest /= 3) {
      // The grey copy of a letter that is also coloured does not say that the letter is absent.
      const Trait trait(rest % 3, place, guess[place]);
      if (rest % 3 == 0 && std::count(member, member + words_.length, guess[place])) continue;
      const size_t size = superset(matrix, trait.code).size;
      if (size < matrix.rows()) traits_.emplace_back(size, trait.code);
    }
    std::sort(traits_.begin(), traits_.end());
    traits_.erase(std::unique(traits_.begin(), traits_.end()), traits_.end());
  }

  Superset& superset(const Matrix<Pattern>& matrix, uint64_t name) {
    const auto [entry, is_new] = matrix.supersets.by_name.try_emplace(name);
    Superset& set = entry->second;
    if (!is_new) return set;
    if (name >> Trait::kBits) {
      set.members = superset(matrix, name >> Trait::kBits).members;
      const ColumnSet& last = superset(matrix, uint16_t(name)).members;
      for (size_t block = 0; block < last.blocks.size(); ++block)
        set.members.blocks[block] &= last.blocks[block];
    } else {
      set.members.take_all(matrix.rows());
      Trait(uint16_t(name)).keep(matrix, words_.length, set.members);
    }
    set.size = set.members.count();
    return set;
  }

  void use(Superset& superset) {
    if (superset.reaches.empty()) {
      wanted_.push_back(&superset);
    } else {
      found_.push_back(superset.reaches.data());
    }
  }

  std::vector<uint8_t> measure(const Matrix<Pattern>& matrix, const Superset& superset) {
    superset.members.list(rows_);
    const Rows rows = rows_;
    Cost weight = 0;
    for (Row row : rows) weight += matrix.weights[row];
    std::vector<uint8_t> reaches(matrix.stride(), 255);
    const Cost step = matrix.reach_step();
    columns_.take_all(matrix.columns());
    scanner_.scan(matrix, rows, columns_, kImpossible, [&](Column column, Cost overlap) {
      const Cost reach = weight - overlap;
      reaches[column] = std::min<Cost>(step == 1 ? reach : (reach + step - 1) / step, 255);
      return kImpossible;
    });
    return reaches;
  }

  Words words_;
  Room& room_;
  Meter& meter_;
  Scanner<Pattern>& scanner_;
  std::vector<std::pair<size_t, uint16_t>> traits_;  // how many answers have it, and its code
  std::vector<const uint8_t*> found_;
  std::vector<Superset*> wanted_;
  std::vector<uint8_t> least_;
  std::vector<Row> rows_;
  ColumnSet columns_;
};

}  // namespace bitsleft::search
