// The root of the search, which keeps bounds for every guess.
#include "search/bounds/heavy_words.hpp"
#include "search/certifying/prover.hpp"
#include "search/search.hpp"
#include "search/tree.hpp"

namespace bitsleft::search {
namespace {

template <class Pattern>
class Root final : public Search {
 public:
  Root(const Setup& setup, const Root* lender)
      : borrows_(lender && lender->below_),
        matrix_bytes_(borrows_ ? 0 : bytes_for_matrix(setup)),
        problem_(setup.words, setup.weights.size(), setup.mode, setup.prices, setup.terms,
                 std::min<uint64_t>(setup.bytes - matrix_bytes_, SIZE_MAX)),
        left_(setup.left),
        lower_(setup.words.count),
        upper_(setup.words.count) {
    whole_.most_bytes = kMostStoredBytes;
    whole_.take_all(setup.words.count, setup.weights);
    dominators_ = whole_.words;
    rows_.assign(whole_.words.begin(), whole_.words.begin() + whole_.rows());
    if (borrows_) whole_.share(lender->whole_, problem_.features);
    solvers_.push_back(std::make_unique<Worker>(problem_));
    set_ = subset(rows_);
    const Floor floor(problem_.prices, set_.weight, left_);
    for (Word word = 0; word < lower_.size(); ++word) {
      lower_[word] = floor(weight_of(word), 0);
      upper_[word] = kImpossible;
    }
  }

  CostBounds best(Cost cutoff, const Allowance& allowance) override {
    settled_ = 0;
    const bool finished = run(allowance, [&](auto& searcher) {
      const auto once = [&] { return try_every_guess(searcher, cutoff); };
      as_beam(searcher) ? as_beam(searcher)->persist(once) : once();
    });
    Cost least = kImpossible;
    for (Word word = 0; word < lower_.size(); ++word)
      if (allows(word)) least = std::min(least, lower(word));
    const Merit best = best_merit(kImpossible);
    std::vector<Word> guesses;
    for (Word word = 0; word < upper_.size(); ++word)
      if (allows(word) && merit(word, upper_[word]) == best) guesses.push_back(word);
    return {least, best.first, guesses, finished};
  }

  CostBounds after(Word guess, Cost cutoff, const Allowance& allowance) override {
    const bool finished =
        run(allowance, [&](auto& searcher) { try_guess(searcher, guess, cutoff); });
    const std::vector<Word> guesses(upper_[guess] < kImpossible, guess);
    return {lower(guess), upper(guess), guesses, finished};
  }

  std::optional<Word> first_win(std::span<const Word> guesses,
                                const Allowance& allowance) override {
    std::optional<Word> winner;
    run({allowance.stop, 1, allowance.budget, 1}, [&](auto& searcher) {
      Beam<Pattern>& beam = *as_beam(searcher);
      beam.persist([&] {
        for (size_t i = 0; i < guesses.size() && !winner && !beam.gives_up_at(i); ++i)
          if (upper(guesses[i]) < kImpossible ||
              try_guess(beam, guesses[i], kImpossible) < kImpossible)
            winner = guesses[i];
        return winner ? upper(*winner) : kImpossible;
      });
    });
    return winner;
  }

  std::optional<bool> wins(Rows answers, std::optional<Word> guess,
                           const Allowance& allowance) override {
    std::optional<bool> wins;
    // Any sure win will do, and a beam of one goes on until it has one.
    run({allowance.stop, 1, allowance.budget, 1}, [&](auto& searcher) {
      const Set<Pattern> set = subset(answers);
      std::atomic<Cost> sum;
      wins = kImpossible > (guess ? searcher.after(set, *guess, kImpossible, &whole_, sum)
                                  : searcher.solve(set, kImpossible));
    });
    return wins;
  }

  std::vector<Cost> floors(const Allowance& allowance) override {
    const bool finished = run(allowance, [&](auto&) { find_floors(); });
    return finished ? floors_ : std::vector<Cost>();
  }

  std::vector<Branch> tree(Word guess, Ranks ranks, const Allowance& allowance) override {
    std::vector<Branch> branches;
    if (upper_[guess] == kImpossible) return branches;
    run(allowance, [&](auto& searcher) {
      branches =
          TreeWriter<Pattern>(*solvers_[0], ranks).write(set_, guess, below_, as_beam(searcher));
    });
    return branches;
  }

  std::vector<Branch> sketch(std::optional<Word> guess, Ranks ranks,
                             const Allowance& allowance) override {
    // With no row stored it is ready at once, and a sketch reads few patterns.
    Matrix<Pattern> bare;
    bare.copy_words(whole_, whole_.rows());
    Room none(0);
    space().meter = {Watch(allowance.stop)};
    Set<Pattern> set = set_;
    set.matrix = &bare;
    set.left = kNoLimit;
    try {
      bare.fill(problem_.features, none, none, space().meter.watch);
      return TreeWriter<Pattern>(*solvers_[0], ranks).sketch(set, guess);
    } catch (const Stopped&) {
      return {};
    }
  }

  std::optional<Argument> argue(const Goal& goal, const Allowance& allowance) override {
    if constexpr (kInBrowser) return {};  // The site makes no certificates.
    Claims claims(goal.limits);
    settled_ = to_settle_ = 0;
    const bool finished = run(allowance, [&](auto&) {
      Prover<Pattern>(problem_, whole_, *below_, claims, {settled_, to_settle_})
          .prove(*solvers_[0], goal, left_);
    });
    return finished ? std::optional(claims.argument()) : std::nullopt;
  }

  // A guess costs no less than the one that dominates it.
  Cost lower(Word guess) const override {
    return std::max<Cost>(lower_[guess], lower_[dominators_[guess]]);
  }
  Cost upper(Word guess) const override { return upper_[guess]; }
  void assume(Word guess, Cost lower) override {
    lower_[guess] = std::max<Cost>(lower_[guess], lower);
  }

  size_t settled() const override { return settled_; }
  size_t to_settle() const override { return to_settle_; }
  Counts counts() const override { return counts_; }

 private:
  using Worker = Solver<Pattern>;
  // Fewer answers than this are solved before a smaller matrix would pay; more need most guesses.
  static constexpr size_t kLeastToThin = tuned(12, 4), kMostToThin = tuned(1000, 16);

  // Less is better: the cost, and among equal costs the likelier answer.
  using Merit = std::pair<Cost, Cost>;

  // A pattern for each pair of a guess and an answer, in up to five eighths of the memory. The
  // heaviest rows are read the most, so to store only those takes little more time.
  static uint64_t bytes_for_matrix(const Setup& setup) {
    return std::min(Matrix<Pattern>::bytes_for(setup.weights.size(), setup.words.count),
                    setup.bytes / 8 * 5);
  }

  static Beam<Pattern>* as_beam(Beam<Pattern>& beam) { return &beam; }
  static Beam<Pattern>* as_beam(Worker&) { return nullptr; }

  // That of the caller's thread.
  Workspace<Pattern>& space() const { return solvers_[0]->space; }

  bool allows(Word word) const { return problem_.terms.allow(set_, word); }
  Cost weight_of(Word word) const { return word < whole_.rows() ? whole_.weights[word] : 0; }
  Merit merit(Word word, Cost cost) const { return {cost, -weight_of(word)}; }

  Merit best_merit(Cost cutoff) const {
    Merit best{cutoff, -kImpossible};
    for (Word word = 0; word < upper_.size(); ++word)
      if (allows(word)) best = std::min(best, merit(word, upper_[word]));
    return best;
  }

  Set<Pattern> subset(Rows rows) const {
    Set<Pattern> set{&whole_, rows, 0, left_, {}, {}, {}, {}};
    space().splitter.weigh(set);
    return set;
  }

  // Gives a task the solver, or a beam if the allowance has a width. Returns whether it ran to its
  // end.
  template <class Task>
  bool run(const Allowance& allowance, Task&& task) {
    assert(allowance.threads == 1 || (allowance.threads > 1 && !allowance.beam_width));
    while (solvers_.size() < allowance.threads)
      solvers_.push_back(std::make_unique<Worker>(problem_));
    bool finished = true;
    try {
      ThreadPool<Worker> pool(allowance.stop);
      for (size_t i = 0; i < allowance.threads; ++i) {
        solvers_[i]->space.meter = {Watch(allowance.stop), allowance.budget};
        solvers_[i]->pool = allowance.threads > 1 ? &pool : nullptr;
      }
      make_matrices();
      for (size_t i = 1; i < allowance.threads; ++i) pool.add_thread(*solvers_[i]);
      if (allowance.beam_width) {
        Beam<Pattern> beam(space(), allowance.beam_width);
        task(beam);
      } else {
        task(*solvers_[0]);
      }
    } catch (const Stopped&) {
      finished = false;
    }
    for (size_t i = 0; i < allowance.threads; ++i) {
      counts_.work += solvers_[i]->space.meter.work;
      counts_.guesses += solvers_[i]->space.meter.guesses;
    }
    problem_.table.release_outgrown();
    return finished;
  }

  void make_matrices() {
    if (below_) return;
    // Outside the budget, or a small budget would be spent here again and again.
    Meter& meter = space().meter;
    const uint64_t budget = meter.budget;
    meter.budget = ~uint64_t{0};
    if (!borrows_) whole_.fill(problem_.features, matrix_room_, problem_.ceiling_room, meter.watch);
    const bool thin = problem_.mode != Mode::kUltra && rows_.size() >= kLeastToThin &&
                      rows_.size() <= kMostToThin;
    std::vector<Row> rows;
    if (thin) space().thinner.with_own_matrix(set_, thinned_, rows, dominators_.data());
    heavy_words_.prepare(set_, space());
    below_ = thin ? &thinned_ : &whole_;
    counts_.work += meter.work + rows_.size() * whole_.columns() / 8;
    meter.work = 0;
    meter.budget = budget;
  }

  void find_floors() {
    if (!floors_.empty()) return;
    if (rows_.size() == 1) {
      floors_.assign(lower_.begin(), lower_.end());
      return;
    }
    std::vector<Choice> choices;
    space().filter.list(set_, kImpossible, choices);
    floors_.assign(lower_.size(), kImpossible);
    for (Choice choice : choices) floors_[choice.column] = choice.floor;
    for (Word word = 0; word < lower_.size(); ++word)
      if (allows(word)) lower_[word] = std::max(lower_[word].load(), floors_[word]);
  }

  // Returns the cost of the guess, as the solver or the beam finds it, if that is below `cutoff`.
  template <class Searcher>
  Cost try_guess(Searcher& searcher, Word guess, Cost cutoff) {
    const Cost known = lower(guess);
    if (known >= cutoff || known == upper_[guess]) return known;
    // The sum of a beam is no lower bound, unless it shows that there is no sure win.
    std::atomic<Cost> sum = 0;
    const auto note = [&] {
      if (!as_beam(searcher) || (sum >= kImpossible && as_beam(searcher)->is_sure()))
        lower_[guess] = std::clamp<Cost>(sum, known, kImpossible);
    };
    if constexpr (std::is_same_v<Searcher, Worker>) {
      const Cost bound =
          cutoff < kImpossible ? heavy_words_.bound(searcher.space, set_, guess, cutoff) : 0;
      if (bound >= cutoff) return lower_[guess] = bound;
    }
    try {
      searcher.after(set_, guess, cutoff, below_, sum);
    } catch (const Stopped&) {
      note();
      throw;
    }
    note();
    if (sum < cutoff) lower_to(upper_[guess], sum);
    return sum;
  }

  // Returns the least cost found, or else the cutoff.
  template <class Searcher>
  Cost try_every_guess(Searcher& searcher, Cost cutoff) {
    find_floors();
    std::mutex mutex;
    Merit best = best_merit(cutoff);
    // A guess that could tie is searched one unit further, so the same winners are found in
    // whatever order the threads finish.
    const auto cutoff_for = [&](Word guess) {
      return best.first + (merit(guess, best.first) <= best);
    };
    const auto step = [&](Searcher& worker, Word guess) {
      std::unique_lock lock(mutex);
      const Cost enough = cutoff_for(guess);
      lock.unlock();
      const Cost cost = try_guess(worker, guess, enough);
      lock.lock();
      if (cost < enough) best = std::min(best, merit(guess, cost));
      ++settled_;
    };

    // All threads work on the first guess, since the others need its cost as their cutoff.
    const Word first = std::min_element(floors_.begin(), floors_.end()) - floors_.begin();
    step(searcher, first);
    std::vector<Choice> choices;
    for (Word word = 0; word < floors_.size(); ++word)
      if (word != first && allows(word) && floors_[word] < cutoff_for(word))
        choices.push_back({floors_[word], word});
    std::sort(choices.begin(), choices.end());
    settled_ = floors_.size() - choices.size();
    space().meter.spend(20 * choices.size());

    if constexpr (std::is_same_v<Searcher, Worker>) {
      searcher.each(choices.size(), true, [&](Worker& worker, size_t i) {
        step(worker, choices[i].column);
        return true;
      });
    } else {
      // As at any other set, a beam tries its width, or as many more as it takes to find a sure
      // win.
      for (size_t i = 0; i < choices.size(); ++i) {
        if (best.first < kImpossible ? i + 1 >= searcher.width : searcher.gives_up_at(i + 1)) break;
        step(searcher, choices[i].column);
      }
    }
    return best.first;
  }

  const bool borrows_;
  const uint64_t matrix_bytes_;
  Room matrix_room_{size_t(std::min<uint64_t>(matrix_bytes_, SIZE_MAX))};
  Problem problem_;
  const int left_;
  std::vector<std::unique_ptr<Worker>> solvers_;
  std::vector<Row> rows_;
  Set<Pattern> set_;
  // The root's guesses are columns of `whole_`, where a word is its own column. Its buckets use
  // `below_`.
  Matrix<Pattern> whole_, thinned_;
  const Matrix<Pattern>* below_ = nullptr;
  HeavyWords<Pattern> heavy_words_;
  // By word. One that nothing dominates is its own dominator.
  std::vector<std::atomic<Cost>> lower_, upper_;
  std::vector<Cost> floors_;
  std::vector<Word> dominators_;
  std::atomic<size_t> settled_ = 0, to_settle_ = 0;
  Counts counts_ = {};
};

}  // namespace

std::unique_ptr<Search> Search::create(const Setup& setup, const Search* lender) {
  if (setup.words.length <= kPlacesPerByte)
    return std::make_unique<Root<uint8_t>>(setup, static_cast<const Root<uint8_t>*>(lender));
  return std::make_unique<Root<uint16_t>>(setup, static_cast<const Root<uint16_t>*>(lender));
}

}  // namespace bitsleft::search
