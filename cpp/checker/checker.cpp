// Checks a certificate. It uses nothing else of bitsleft, and compiles by itself:
//
//   c++ -std=c++20 -O3 checker.cpp -o checker
//   gzip -dc FILE | ./checker
//
// docs/reference/certificate-format.md has the format, and the proof of each numbered rule.
#include <algorithm>
#include <bit>
#include <bitset>
#include <charconv>
#include <cstdint>
#include <cstdio>
#include <map>
#include <optional>
#include <set>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace checker {

using Cost = int64_t;
using Word = uint32_t;                  // its place in the file's list
using Letters = std::vector<uint16_t>;  // numbered as they first appear
using Answers = std::vector<uint16_t>;  // places among the possible answers, heaviest first
using Pattern = uint16_t;               // a digit in base 3 for each tile, the first tile lowest

// Every finite cost is below kMostCost, so no sum of two overflows or is taken for infinite.
constexpr int64_t kInfinite = int64_t{1} << 60, kMostCost = int64_t{1} << 56;
constexpr int64_t kMostBytes = 300'000'000, kMostWords = 200'000, kMostAnswers = 65'000,
                  kMostClaims = 5'000'000, kMostHeld = 400'000'000, kMostDepth = 500,
                  kMostGuesses = 100;

constexpr uint16_t kBlank = 500;  // above every letter

struct Unreadable : std::runtime_error {
  using runtime_error::runtime_error;
};
struct Refuted : std::runtime_error {
  using runtime_error::runtime_error;
};

inline Cost plus(Cost one, Cost other) { return std::min(one + other, kInfinite); }
inline Cost times(Cost price, Cost weight) {
  return price < kInfinite ? price * weight : weight ? kInfinite : 0;
}

// ---- The rules of the game ----

enum Tile { kGrey, kYellow, kGreen };

inline Pattern colour(const Letters& guess, const Letters& answer) {
  uint8_t unused[kBlank + 1];
  const size_t length = guess.size();
  for (size_t i = 0; i < length; ++i) unused[guess[i]] = unused[answer[i]] = 0;
  for (size_t i = 0; i < length; ++i) unused[answer[i]] += guess[i] != answer[i];
  unsigned pattern = 0;
  for (size_t i = 0, unit = 1; i < length; ++i, unit *= 3) {
    const bool green = guess[i] == answer[i], yellow = !green & (unused[guess[i]] > 0);
    unused[guess[i]] -= yellow;
    pattern += unit * (kGreen * green + kYellow * yellow);
  }
  return pattern;
}

// What a clue demands of every later guess.
struct Demand {
  enum Kind : uint8_t { kAt, kNotAt, kAtLeast, kAtMost } kind;
  uint8_t number;  // a place, or a count of copies
  uint16_t letter;

  auto operator<=>(const Demand&) const = default;
  bool met_by(const Letters& word) const {
    if (kind == kAt || kind == kNotAt) return (word[number] == letter) == (kind == kAt);
    const auto copies = std::ranges::count(word, letter);
    return kind == kAtLeast ? copies >= number : copies <= number;
  }
};

struct Position {
  Answers answers;
  int64_t left;                 // guesses before the limit
  std::vector<Demand> demands;  // sorted, each once

  auto operator<=>(const Position&) const = default;
  bool allows(const Letters& word) const {
    return std::ranges::all_of(demands, [&](Demand demand) { return demand.met_by(word); });
  }
  void heed(const Letters& guess, Pattern pattern, std::string_view mode) {
    if (mode == "normal") return;
    std::vector<int> tiles;
    for (; tiles.size() < guess.size(); pattern /= 3) tiles.push_back(pattern % 3);
    for (uint8_t place = 0; place < guess.size(); ++place) {
      const uint16_t letter = guess[place];
      uint8_t coloured = 0;
      for (size_t i = 0; i < guess.size(); ++i)
        if (guess[i] == letter && tiles[i] != kGrey)
          demands.push_back({Demand::kAtLeast, ++coloured, letter});
      if (tiles[place] == kGreen) demands.push_back({Demand::kAt, place, letter});
      if (mode != "ultra") continue;
      if (tiles[place] != kGreen) demands.push_back({Demand::kNotAt, place, letter});
      if (tiles[place] == kGrey) demands.push_back({Demand::kAtMost, coloured, letter});
    }
    std::sort(demands.begin(), demands.end());
    demands.erase(std::unique(demands.begin(), demands.end()), demands.end());
  }
};

// ---- The file ----

class Reader {
 public:
  explicit Reader(std::string_view text) : text_(text) {}

  void need(bool holds, const char* otherwise) const {
    if (holds) return;
    const auto line = 1 + std::count(text_.begin(), text_.begin() + at_, '\n');
    throw Unreadable("line " + std::to_string(line) + ": " + otherwise);
  }
  bool at_end() const { return text_.find_first_not_of(" \n", at_) == text_.npos; }
  std::string_view token(const char* ends = " \n") {
    need(!at_end(), "the text ends too soon");
    const size_t first = text_.find_first_not_of(" \n", at_);
    at_ = std::min(text_.find_first_of(ends, first), text_.size());
    return text_.substr(first, at_ - first);
  }
  std::string_view rest_of_line() {
    const size_t first = text_.find_first_not_of(' ', at_);
    need(first != text_.npos && text_[first] != '\n', "the rest of the line is missing");
    return token("\n");
  }
  Reader& after(std::string name) {
    need(token() == name, ("\"" + name + "\" should come next").c_str());
    return *this;
  }
  int64_t number(int64_t most, bool may_be_infinite = false) {
    const std::string_view digits = token();
    if (may_be_infinite && digits == "inf") return kInfinite;
    uint64_t value = 0;
    const auto [end, fault] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
    need(end == digits.data() + digits.size(), "a whole number should come next");
    need(fault == std::errc() && value <= uint64_t(most),
         ("a number is above its limit of " + std::to_string(most)).c_str());
    return value;
  }

 private:
  std::string_view text_;
  size_t at_ = 0;
};

class Certificate {
 public:
  struct Claim {
    Cost bound;
    int64_t parent = -1;  // none for the goal and the traps, whose words are listed
    Word guess = 0;
    Pattern pattern = 0;
    uint16_t depth = 0;
  };
  struct Listed {
    int64_t left;
    std::vector<Word> words;
  };

  std::string note, mode;
  int64_t limit, guess_price, loss_price, patterns = 1;
  std::vector<std::string> words, clues;
  std::vector<Letters> letters;
  std::vector<Cost> weights;
  std::optional<Word> first;
  std::vector<Word> answers, strategy;
  Position start;
  std::vector<Listed> listed;
  std::vector<Claim> claims;

  explicit Certificate(std::string_view text) {
    Reader in(text);
    in.need(text.size() <= kMostBytes, "the text is too long");
    in.need(in.after("bitsleft-certificate").token() == "1", "the version is not 1");
    note = in.after("note").rest_of_line();
    in.need(note.size() <= 10'000, "the note is too long");
    mode = in.after("mode").token();
    in.need(mode == "normal" || mode == "hard" || mode == "ultra", "there is no such mode");
    limit = in.after("limit").number(kMostGuesses, true);
    guess_price = in.after("prices").number(kMostCost);
    loss_price = in.number(kMostCost, true);
    in.need(limit > 0 && guess_price > 0, "the limit or the price of a guess is zero");
    read_words(in);
    for (auto count = in.after("clues").number(1000); count; --count) {
      const std::string_view guess = in.token(), colours = in.token();
      const Letters spelt = spell(in, guess);
      const Pattern pattern = pattern_of(in, colours);
      in.need(pattern != patterns - 1, "a clue has won the game already");
      for (Word answer : answers)
        in.need(colour(spelt, letters[answer]) == pattern, "an answer does not fit this clue");
      start.heed(spelt, pattern, mode);
      clues.push_back(std::string(guess) + "=" + std::string(colours));
    }
    start.left = limit == kInfinite ? limit : std::max<int64_t>(limit - std::ssize(clues), 0);
    if (in.after("first").number(1)) first = word(in);
    strategy = some_words(in.after("strategy"), 2 * answers.size());
    claims.push_back({in.after("bound").number(kMostCost, true)});
    listed.push_back({start.left, some_words(in.after("among"), answers.size())});
    if (listed[0].words.empty()) listed[0].words = answers;
    for (auto count = in.after("traps").number(kMostClaims); count; --count) {
      claims.push_back({kInfinite});
      listed.push_back({in.number(kMostGuesses), some_words(in, answers.size())});
    }
    for (auto count = in.after("claims").number(kMostClaims); count; --count) read_claim(in);
    in.need(in.after("end").at_end(), "there is text after the end");
  }

 private:
  void read_words(Reader& in) {
    Cost total = 0;
    for (Word count = in.after("words").number(kMostWords); words.size() < count;) {
      const std::string_view word = in.token();
      letters.push_back(spell(in, word));
      in.need(numbers_.emplace(word, words.size()).second, "a word is listed twice");
      weights.push_back(in.number(kMostCost - total));
      total += weights.back();
      if (weights.back()) answers.push_back(words.size());
      words.emplace_back(word);
    }
    in.need(total > 0 && answers.size() <= kMostAnswers, "there are no answers, or too many");
    for (size_t i = 0; i < letters[0].size(); ++i) patterns *= 3;
    // After a first guess that tells nothing, the answers can still be tried in turn.
    const Cost most = kMostCost / total - (loss_price < kInfinite ? loss_price : 0);
    in.need(guess_price < most / (std::ssize(answers) + 2), "the weights and prices are too large");
    std::ranges::stable_sort(answers, [&](Word a, Word b) { return weights[a] > weights[b]; });
  }

  void read_claim(Reader& in) {
    const int64_t parent = in.number(kMostCost);
    in.need(parent < std::ssize(claims), "a claim must come after its parent");
    const uint16_t depth = claims[parent].depth + 1;
    in.need(depth <= kMostDepth, "the claims are nested too deeply");
    const Word guess = word(in);
    const Pattern pattern = pattern_of(in, in.token());
    claims.push_back({in.number(kMostCost, true), parent, guess, pattern, depth});
  }

  // A letter is one character of UTF-8: a byte, and the bytes 10xxxxxx that follow it.
  Letters spell(const Reader& in, std::string_view word) {
    Letters spelt;
    for (size_t at = 0, end; at < word.size() && spelt.size() <= 10; at = end) {
      for (end = at + 1; end < word.size() && (word[end] & 0xc0) == 0x80;) ++end;
      const std::string letter(word.substr(at, end - at));
      const bool shows =
          letter.size() == 1 ? letter > " " && letter < "\x7f" : letter >= "\xc2\xa0";
      in.need(shows && letter.size() <= 4, "a letter is unprintable");
      spelt.push_back(alphabet_.emplace(letter, alphabet_.size()).first->second);
    }
    in.need(alphabet_.size() <= kBlank, "there are too many different letters");
    in.need(spelt.size() <= 10 && (letters.empty() || spelt.size() == letters[0].size()),
            "a word has the wrong length");
    return spelt;
  }

  Pattern pattern_of(const Reader& in, std::string_view colours) const {
    in.need(colours.size() == letters[0].size() && colours.find_first_not_of("byg") == colours.npos,
            "colours should come next");
    Pattern pattern = 0;
    for (auto tile = colours.rbegin(); tile != colours.rend(); ++tile)
      pattern = 3 * pattern + std::string_view("byg").find(*tile);
    return pattern;
  }

  Word word(Reader& in) const {
    const auto found = numbers_.find(in.token());
    in.need(found != numbers_.end(), "a word is not on the list");
    return found->second;
  }

  std::vector<Word> some_words(Reader& in, size_t most) const {
    std::vector<Word> some(in.number(most));
    for (Word& one : some) one = word(in);
    return some;
  }

  std::map<std::string, Word, std::less<>> numbers_;
  std::map<std::string, uint16_t> alphabet_;
};

// ---- The proof ----

// Claims are checked in batches, so that one step on a set of claims serves them all.
constexpr size_t kBatch = 2048;
struct alignas(64) Claims : std::bitset<kBatch> {};

// Play, build every claim in order, and then check each batch. Threads may share the batches.
class Checker {
 public:
  explicit Checker(const Certificate& file) : file(file), places_(file.words.size(), kNoAnswer) {
    for (Word word : file.answers) {
      places_[word] = weights_.size();
      weights_.push_back(file.weights[word]);
    }
    std::map<Letters, uint32_t> numbers;
    for (const Letters& word : file.letters) {
      std::vector<uint32_t>& own = parts_of_.emplace_back();
      for (uint16_t letter : std::set(word.begin(), word.end())) {
        Letters part = word;
        std::ranges::replace_if(part, [&](auto other) { return other != letter; }, kBlank);
        own.push_back(numbers.emplace(part, numbers.size()).first->second);
      }
    }
    hold(4 * uint64_t{numbers.size()} * weights_.size());  // as the format counts them
    tiles_.resize(numbers.size());
    for (const auto& [part, number] : numbers) {
      with_letter_[std::ranges::min(part)].push_back(number);
      for (Word word : file.answers) tiles_[number].push_back(colour(part, file.letters[word]));
    }
  }

  // Returns the cost of the strategy, and fills `lengths`. It is infinite if there is none.
  Cost play() {
    if (file.strategy.empty()) return kInfinite;
    if (file.first && file.strategy[0] != file.first)
      throw Refuted("The strategy does not start with the first guess.");
    lengths.assign(file.words.size(), 0);
    size_t played = 0;
    const Cost cost = play_from(position_of(file.answers, file.start.left), played, 1);
    if (played < file.strategy.size()) throw Refuted("The strategy has guesses left over.");
    if (cost == kInfinite) throw Refuted("The strategy does not always win within the limit.");
    return cost;
  }

  // Builds the position of the next claim.
  void build_next() {
    const size_t number = built_.size();
    const Certificate::Claim& claim = file.claims.at(number);
    Position position;
    if (claim.parent < 0) {
      position = position_of(file.listed[number].words, file.listed[number].left);
    } else {
      const Position& parent = *built_[claim.parent];
      for (uint16_t answer : parent.answers)
        if (pattern(claim.guess, answer) == claim.pattern) position.answers.push_back(answer);
      position = after(parent, claim.guess, claim.pattern, position.answers);
    }
    if (position.answers.empty()) throw Refuted(name(number) + " is about no words.");
    hold(position.answers.size() + 2 * position.demands.size());
    // The goal may be about one first guess alone, so no other claim can lean on it.
    const auto entry = (number ? bounds_ : goal_).try_emplace(std::move(position), 0).first;
    entry->second = std::max(entry->second, claim.bound);
    built_.push_back(&entry->first);
  }

  // Rule 1, for the batch that begins at a claim: every legal guess that is not idle costs the
  // bound or more. A batch may take seconds, so `pause` is called along the way.
  void check_batch(size_t first, auto pause) const {
    const size_t end = std::min(first + kBatch, file.claims.size());
    const auto doubts = in_doubt(first, end, pause);
    for (size_t number = first; number < end; ++number) {
      const Position& at = *built_[number];
      const Cost bound = file.claims[number].bound, weight = weight_of(at.answers);
      const bool fixed = number == 0 && file.first;
      if (fixed && !at.allows(file.letters[*file.first]))
        throw Refuted("The first guess is illegal.");
      std::vector<Word> open;
      for (const auto& [guess, claims] : doubts)
        if (claims[number - first]) open.push_back(guess);
      const auto by_floor = [&](Word guess) {
        pause();
        return floor_up_to(bound, at, weight, guess) >= bound;
      };
      if (!fixed && std::ranges::all_of(open, by_floor)) continue;
      const std::vector<const Position*> traps = traps_in(at);
      for (Word guess : fixed ? std::vector{*file.first} : worth_trying(at, open)) {
        if (by_floor(guess) || (!fixed && is_idle(at, guess))) continue;
        const auto springs = [&](const Position* trap) { return together(trap->answers, guess); };
        if (std::ranges::none_of(traps, springs) && by_buckets(at, guess, bound) < bound)
          throw Refuted(name(number) + " is not shown for the guess " + file.words[guess] + ".");
      }
    }
  }

  const Certificate& file;
  std::vector<int> lengths;  // by word: the guesses that the strategy takes, or 0

 private:
  static constexpr uint16_t kNoAnswer = 0xffff;

  void hold(uint64_t count) {
    if ((held_ += count) > kMostHeld) throw Unreadable("checking it would take too much memory");
  }
  static std::string name(size_t number) { return "Claim " + std::to_string(number); }
  static bool holds(const Position& at, uint16_t answer) {
    return answer != kNoAnswer && std::ranges::binary_search(at.answers, answer);
  }
  Pattern pattern(Word guess, uint16_t answer) const {
    Pattern sum = 0;
    for (uint32_t part : parts_of_[guess]) sum += tiles_[part][answer];
    return sum;
  }
  bool together(const Answers& answers, Word guess) const {
    const Pattern first = pattern(guess, answers[0]);
    return std::ranges::all_of(answers, [&](auto one) { return pattern(guess, one) == first; });
  }
  bool is_idle(const Position& at, Word guess) const {
    return !holds(at, places_[guess]) && together(at.answers, guess);
  }
  Cost weight_of(const Answers& answers) const {
    Cost weight = 0;
    for (uint16_t answer : answers) weight += weights_[answer];
    return weight;
  }
  // Of the nth guess from a position, for each unit of weight that is still in play.
  Cost price(const Position& at, int nth) const {
    return nth == at.left + 1 ? plus(file.guess_price, file.loss_price) : file.guess_price;
  }

  Position position_of(const std::vector<Word>& words, int64_t left) const {
    std::set<uint16_t> answers;
    for (Word word : words)
      if (places_[word] == kNoAnswer || !answers.insert(places_[word]).second)
        throw Refuted("A claim lists a word twice, or one that cannot be the answer.");
    return {{answers.begin(), answers.end()}, left, file.start.demands};
  }

  // A loss is paid for once. For lower bounds, a limit that cannot bind is dropped.
  Position after(const Position& at, Word guess, Pattern colours, Answers answers,
                 bool relax = true) const {
    const bool free = !at.left || at.left == kInfinite || (relax && at.left > std::ssize(answers));
    Position next{std::move(answers), free ? kInfinite : at.left - 1, at.demands};
    next.heed(file.letters[guess], colours, file.mode);
    return next;
  }

  // Without the word that wins.
  std::map<Pattern, Answers> buckets(const Position& at, Word guess) const {
    std::map<Pattern, Answers> buckets;
    for (uint16_t answer : at.answers)
      if (answer != places_[guess]) buckets[pattern(guess, answer)].push_back(answer);
    return buckets;
  }

  Cost play_from(const Position& at, size_t& played, int turn) {
    if (turn > kMostDepth) throw Unreadable("its strategy is nested too deeply");
    if (played == file.strategy.size()) throw Refuted("The strategy leaves answers out.");
    const Word guess = file.strategy[played++];
    if (!at.allows(file.letters[guess]) || (turn > 1 && is_idle(at, guess)))
      throw Refuted("The strategy plays " + file.words[guess] + " where that is illegal or idle.");
    if (holds(at, places_[guess])) lengths[guess] = turn;
    Cost cost = times(price(at, 1), weight_of(at.answers));
    for (auto& [colours, answers] : buckets(at, guess))
      cost = plus(cost, play_from(after(at, guess, colours, answers, false), played, turn + 1));
    return cost;
  }

  // Rule 2: all the weight pays for a guess, all but the `guessed` word for a second, and the
  // overlap for a third.
  Cost floor(const Position& at, Cost weight, Cost guessed, Cost overlap) const {
    return plus(plus(times(price(at, 1), weight), times(price(at, 2), weight - guessed)),
                times(price(at, 3), overlap));
  }
  Cost overlap_needed(const Position& at, Cost weight, Cost guessed, Cost bound) const {
    const Cost lacking = bound - floor(at, weight, guessed, 0), each = price(at, 3);
    if (lacking <= 0) return 0;
    return each == kInfinite ? 1 : (lacking + each - 1) / each;
  }

  // The lesser of `enough` and a guess's floor.
  Cost floor_up_to(Cost enough, const Position& at, Cost weight, Word guess) const {
    static thread_local std::vector<uint64_t> seen(59049);  // the patterns of ten letters
    static thread_local uint64_t calls = 0;
    uint64_t *const marks = seen.data(), mark = ++calls;
    const Cost guessed = holds(at, places_[guess]) ? file.weights[guess] : 0;
    const Cost needed = overlap_needed(at, weight, guessed, enough);
    Cost overlap = 0;  // the weight of the words that share a bucket with an earlier one
    for (auto one = at.answers.begin(); one != at.answers.end() && overlap < needed; ++one)
      overlap += weights_[*one] & -Cost{std::exchange(marks[pattern(guess, *one)], mark) == mark};
    return std::min(enough, floor(at, weight, guessed, overlap));
  }

  // Counting buckets: a guess that puts the `heavy` answers in k buckets has an overlap of at least
  // their weight without the k heaviest. Returns the greatest k for which that lifts its floor to
  // the bound, or else 0. The guess may be an own word that weighs no more than the last of them.
  size_t most_buckets(const Position& at, const Answers& heavy, Cost bound) const {
    size_t buckets = heavy.size();
    Cost needed = overlap_needed(at, weight_of(at.answers), weights_[heavy.back()], bound);
    while (buckets && needed > 0) needed -= weights_[heavy[--buckets]];
    return std::min<size_t>(buckets, file.patterns);
  }

  // Guesses, each with the claims of a batch where it is legal and its floor may be below the
  // bound. A guess is split once for all of them, and yet most of the time goes here.
  auto in_doubt(size_t first, size_t end, auto pause) const {
    std::vector<Claims> counting(weights_.size());  // by answer: where it is heavy
    std::map<Demand, Claims> demanding;
    std::vector<Claims> allowed(std::bit_width<size_t>(file.patterns));  // buckets, by binary digit
    Claims uneven;  // where a heavy word, as a guess, may weigh more than `most_buckets` allows
    for (size_t claim = 0; claim < end - first; ++claim) {
      const Position& at = *built_.at(first + claim);
      Answers heavy = at.answers;  // light words would add buckets, and hardly any overlap
      while (weights_[heavy.back()] < weights_[heavy[0]] / 32) heavy.pop_back();
      for (uint16_t answer : heavy) counting[answer].set(claim);
      for (Demand demand : at.demands) demanding[demand].set(claim);
      uneven[claim] = weights_[heavy[0]] > weights_[heavy.back()];
      const size_t most = most_buckets(at, heavy, file.claims[first + claim].bound);
      for (size_t i = 0; i < allowed.size(); ++i) allowed[i][claim] = most >> i & 1;
    }
    Answers counted, last_in(file.patterns, kNoAnswer), before(weights_.size());
    for (uint16_t answer = 0; answer < weights_.size(); ++answer)
      if (counting[answer].any()) counted.push_back(answer);
    std::vector<std::pair<Word, Claims>> doubts;
    for (Word guess = 0; guess < file.words.size(); ++guess) {
      pause();
      // A bucket is a chain: its last answer, the one before that, and so on.
      for (uint16_t one : counted) before[one] = std::exchange(last_in[pattern(guess, one)], one);
      std::vector<Claims> left = allowed;
      auto doubted = places_[guess] == kNoAnswer ? Claims() : counting[places_[guess]] & uneven;
      for (uint16_t& last : last_in) {
        if (last == kNoAnswer) continue;
        Claims owing;  // those with this bucket subtract one, and still owe it if none was left
        for (; last != kNoAnswer; last = before[last]) owing |= counting[last];
        for (Claims& digit : left) owing &= digit ^= owing;
        doubted |= owing;
      }
      for (const auto& [demand, claims] : demanding)
        if (!demand.met_by(file.letters[guess])) doubted &= ~claims;
      if (doubted.any()) doubts.emplace_back(guess, Claims{doubted});
    }
    return doubts;
  }

  // Rule 3: the next guess is one of a position's own words, or else it cannot win at once.
  Cost by_own_words(const Position& at) const {
    const Cost weight = weight_of(at.answers);
    Cost least = floor(at, weight, 0, 0);
    for (uint16_t own : at.answers) least = floor_up_to(least, at, weight, file.answers[own]);
    return least;
  }

  // Rule 4: a guess costs its own price, and then what each of its buckets costs.
  Cost by_buckets(const Position& at, Word guess, Cost enough) const {
    Cost sum = times(price(at, 1), weight_of(at.answers));
    for (auto& [colours, answers] : buckets(at, guess)) {
      const Position next = after(at, guess, colours, std::move(answers));
      const auto claimed = bounds_.find(next);
      sum = plus(sum, std::max(by_own_words(next), claimed == bounds_.end() ? 0 : claimed->second));
      if (sum >= enough) break;
    }
    return sum;
  }

  // Rule 5: a guess that leaves all the words of a trap together has no sure win.
  std::vector<const Position*> traps_in(const Position& at) const {
    std::vector<const Position*> traps;
    for (size_t number = 1; number < file.listed.size(); ++number) {
      const Position* trap = built_.at(number);
      if (trap->answers.size() > 1 && at.left > 0 && at.left - 1 <= trap->left &&
          std::ranges::all_of(trap->answers, [&](auto answer) { return holds(at, answer); }))
        traps.push_back(trap);
    }
    return traps;
  }

  // For each part, the parts of its letter that tell nothing which it does not, apart from those
  // that tell nothing at all.
  std::vector<std::vector<uint32_t>> parts_covered(const Answers& answers) const {
    std::vector<std::vector<uint32_t>> covered(tiles_.size());
    for (const auto& [letter, parts] : with_letter_) {
      Answers some;  // the others hold the letter in the same places as one of these
      bool met[1 << 10] = {};
      for (uint16_t answer : answers) {
        unsigned places = 0;
        for (auto one : file.letters[file.answers[answer]]) places = 2 * places + (one == letter);
        if (!std::exchange(met[places], true)) some.push_back(answer);
      }
      Answers alike(some.size());  // the first of them that a part gives the same tiles
      for (uint32_t fine : parts) {
        const auto tiles = [&](uint16_t answer) { return tiles_[fine][answer]; };
        for (size_t i = 0; i < some.size(); ++i)
          alike[i] = *std::ranges::find(some, tiles(some[i]), tiles);
        for (uint32_t coarse : parts) {
          bool follows = true, tells = false;
          for (size_t i = 0; i < some.size() && follows; ++i) {
            follows = tiles_[coarse][some[i]] == tiles_[coarse][alike[i]];
            tells |= tiles_[coarse][some[i]] != tiles_[coarse][some[0]];
          }
          if (follows && tells) covered[fine].push_back(coarse);
        }
      }
    }
    return covered;
  }

  // In normal mode, the own words and those of some guesses that rule 6 leaves to no kept one.
  std::vector<Word> worth_trying(const Position& at, const std::vector<Word>& guesses) const {
    if (file.mode != "normal") return guesses;
    std::vector<Word> kept;
    const auto covered = parts_covered(at.answers);
    // A bit for each part and kept guess: whether that guess tells all that the part does.
    std::vector<std::vector<uint64_t>> covers;
    const auto keep = [&](Word guess) {
      if (kept.size() % 64 == 0) {
        covers.emplace_back();
        for (const auto& parts : covered) covers.back().push_back(parts.empty() ? ~0ull : 0);
      }
      for (uint32_t part : parts_of_[guess])
        for (uint32_t other : covered[part]) covers.back()[other] |= 1ull << kept.size() % 64;
      kept.push_back(guess);
    };
    for (uint16_t answer : at.answers) keep(file.answers[answer]);
    // A guess that tells more than another covers more parts, and so is met first.
    std::vector<std::vector<Word>> by_strength(tiles_.size() + 1);
    for (Word guess : guesses) {
      size_t strength = 0;
      for (uint32_t part : parts_of_[guess]) strength += covered[part].size();
      by_strength[strength].push_back(guess);
    }
    for (; !by_strength.empty(); by_strength.pop_back())
      for (Word guess : by_strength.back()) {
        const auto has_a_cover = [&](const std::vector<uint64_t>& bits) {
          uint64_t all = ~0ull;
          for (uint32_t part : parts_of_[guess]) all &= bits[part];
          return all != 0;
        };
        if (std::ranges::none_of(covers, has_a_cover)) keep(guess);
      }
    return kept;
  }

  std::vector<uint16_t> places_;  // by word
  std::vector<Cost> weights_;     // by place
  // A part is a guess with all but one letter blanked. A guess's pattern is the sum of its parts'.
  std::vector<std::vector<Pattern>> tiles_;      // by part and answer
  std::vector<std::vector<uint32_t>> parts_of_;  // by word
  std::map<uint16_t, std::vector<uint32_t>> with_letter_;
  std::map<Position, Cost> goal_, bounds_;
  std::vector<const Position*> built_;  // by claim
  uint64_t held_ = 0;                   // in numbers of 16 bits
};

}  // namespace checker

#ifndef BITSLEFT_MODULE
// The status is 0 if an optimum is proven or that no win is sure, 1 if not, and 2 if the text
// cannot be read.
int main() try {
  using namespace checker;
  std::string text;
  for (int byte; text.size() <= kMostBytes && (byte = std::getchar()) != EOF;) text += char(byte);
  const Certificate file(text);
  Checker proof(file);
  const Cost cost = proof.play();
  for (size_t claim = 0; claim < file.claims.size(); ++claim) proof.build_next();
  for (size_t at = 0; at < file.claims.size(); at += kBatch) proof.check_batch(at, [] {});
  const auto shown = [](Cost n) { return n == kInfinite ? "inf" : std::to_string(n); };
  if (cost != file.claims[0].bound)
    throw Refuted("It proves no optimum: strategy " + shown(cost) + ", bound " +
                  shown(file.claims[0].bound) + ".");
  std::string report = "valid for the " + shown(file.words.size()) + " words and " +
                       shown(file.answers.size()) + " weights in the file\nmode " + file.mode +
                       "\nlimit " + shown(file.limit) + "\nprices " + shown(file.guess_price) +
                       " " + shown(file.loss_price);
  for (const std::string& clue : file.clues) report += "\nclue " + clue;
  if (file.first) report += "\nfirst " + file.words[*file.first];
  std::puts(
      (report + "\nstrategy " + shown(cost) + "\nbound " + shown(file.claims[0].bound)).c_str());
} catch (const checker::Refuted& error) {
  std::printf("not valid: %s\n", error.what());
  return 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "cannot be read: %s\n", error.what());
  return 2;
}
#endif
