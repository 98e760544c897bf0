// The root of the search on several boards, which keeps a bound for every guess.
#include <set>

#include "search/boards/solver.hpp"

namespace bitsleft::search::boards {
namespace {

template <class Pattern>
class Root final : public Search {
 public:
  Root(const Setup& setup, std::vector<std::vector<Row>> rows)
      : problem_(setup.words, setup.weights.size(), Mode::kNormal, setup.prices, setup.terms,
                 std::min<uint64_t>(setup.bytes, SIZE_MAX)),
        rows_(std::move(rows)),
        tabs_(setup.words.count),
        exact_(setup.words.count),
        estimates_(setup.words.count) {
    whole_.most_bytes = SIZE_MAX;
    whole_.take_all(setup.words.count, setup.weights);
    dominators_ = whole_.words;
    for (Rows board : rows_) {
      Total weight = 0;
      for (Row row : board) weight += setup.weights[row];
      boards_.push_back({board, weight});
    }
    place_ = {&whole_, boards_, setup.left, weigh(boards_, setup.weights.data())};
    for (Word word = 0; word < tabs_.size(); ++word)
      tabs_[word].sum =
          word < whole_.rows() ? place_.floor(setup.prices) : place_.floor_of_probes(setup.prices);
    // chain.hpp argues that no guess costs less than a known word.
    for (const Board& board : boards_)
      if (board.rows.size() == 1) known_ = std::min<Word>(known_, board.rows[0]);
  }

  bool rank(std::span<const Word> guesses, size_t count, const Allowance& allowance) override {
    done_ = 0;
    progress_ = guesses.size() == 1 ? &tabs_[guesses[0]].done : &done_;
    return run(allowance, [&](Worker& worker) {
      if (guesses.size() == 1) return try_guess(worker, guesses[0], kNever);
      find_best(worker, guesses, count);
    });
  }

  std::optional<Total> lost(Word guess, const Allowance& allowance) override {
    std::optional<Total> lost;
    run(allowance, [&](Worker& worker) { lost = worker.lost_after(place_, whole_, guess); });
    return lost;
  }

  // A guess costs no less than the one that dominates it.
  Total lower(Word guess) const override {
    if (exact_[guess]) return tabs_[guess].sum;
    const Total first = known_ == kNoColumn ? 0 : tabs_[known_].sum.load();
    return std::max({tabs_[guess].sum.load(), tabs_[dominators_[guess]].sum.load(), first});
  }
  bool is_exact(Word guess) const override { return exact_[guess]; }

  Total weight() const override { return place_.weights.all; }
  double progress() const override { return *progress_; }
  uint64_t work() const override { return work_; }

 private:
  using Worker = Solver<Pattern>;

  // Costs that differ by less than this a game are tied, so that no last bit decides an order.
  static constexpr Total kStep = 0x1p-34;

  // Less is better: the cost in steps, and then the place among the guesses.
  using Merit = std::pair<Total, size_t>;
  Total step() const { return kStep * problem_.prices.guess * weight(); }
  Merit merit(Total cost, size_t place) const { return {std::round(cost / step()), place}; }

  template <class Task>
  bool run(const Allowance& allowance, Task&& task) {
    while (workers_.size() < allowance.threads)
      workers_.push_back(std::make_unique<Worker>(problem_));
    bool finished = true;
    try {
      ThreadPool<Worker> pool(allowance.stop);
      for (size_t i = 0; i < allowance.threads; ++i) {
        workers_[i]->meter() = {Watch(allowance.stop)};
        workers_[i]->pool = allowance.threads > 1 ? &pool : nullptr;
      }
      // Outside the budget, or a small budget would be spent here again and again.
      make_matrices();
      work_ += std::exchange(workers_[0]->meter().work, 0);
      workers_[0]->meter().budget = allowance.budget;
      for (size_t i = 1; i < allowance.threads; ++i) pool.add_thread(*workers_[i]);
      task(*workers_[0]);
    } catch (const Stopped&) {
      finished = false;
    }
    for (size_t i = 0; i < allowance.threads; ++i) work_ += workers_[i]->meter().work;
    problem_.table.release_outgrown();
    return finished;
  }

  void make_matrices() {
    if (has_matrices_) return;
    Workspace<Pattern>& space = workers_[0]->last_board.space;
    Room room(SIZE_MAX);
    whole_.fill(problem_.features, room, problem_.ceiling_room, space.meter.watch);
    place_ = thinned_.take(place_, space.thinner, dominators_.data());
    has_matrices_ = true;
  }

  // Bounds every guess, and orders them: the likeliest to be the best first.
  void find_floors(Worker& worker) {
    if (has_floors_) return;
    std::vector<Prospect> own, probes;
    worker.list_own(place_, kNever, own);
    worker.second_waste.list(place_, whole_, kNever, probes);
    std::vector<Total> floors(tabs_.size(), kNever);
    for (Prospect one : own) floors[one.column] = one.floor;
    for (Prospect one : probes) floors[one.column] = one.floor;
    std::sort(own.begin(), own.end());
    std::sort(probes.begin(), probes.end());
    // The two kinds of estimate do not compare, so the kinds take turns.
    for (const auto& kind : {own, probes})
      for (size_t i = 0; i < kind.size(); ++i) estimates_[kind[i].column] = i;
    for (Word word = 0; word < tabs_.size(); ++word)
      if (!exact_[word] && problem_.terms.is_free(word))
        tabs_[word].sum = std::max<Total>(tabs_[word].sum, floors[word]);
    has_floors_ = true;
  }

  void try_guess(Worker& worker, Word guess, Total cutoff) {
    const Total before = lower(guess);
    if (exact_[guess] || before >= cutoff) return;
    std::atomic<Total>& sum = tabs_[guess].sum;
    try {
      sum = worker.after(place_, whole_, guess, cutoff, tabs_[guess]);
    } catch (const Stopped&) {
      sum = std::max<Total>(sum, before);
      throw;
    }
    exact_[guess] = sum < cutoff;
  }

  void find_best(Worker& worker, std::span<const Word> guesses, size_t count) {
    if (known_ != kNoColumn) try_guess(worker, known_, kNever);
    if (known_ == kNoColumn || count > 1) find_floors(worker);
    std::mutex mutex;
    std::set<Merit> best;
    const auto note = [&](size_t place) {
      if (exact_[guesses[place]]) best.insert(merit(tabs_[guesses[place]].sum, place));
      if (best.size() > count) best.erase(--best.end());
    };
    std::vector<size_t> order(guesses.size());
    std::iota(order.begin(), order.end(), 0);
    for (size_t place : order) note(place);
    // A guess that another dominates waits for that one's bound.
    std::ranges::stable_sort(order, {}, [&](size_t place) {
      const Word guess = guesses[place];
      return std::pair(dominators_[guess] != guess, estimates_[guess]);
    });
    worker.meter().spend(50 * order.size());

    const auto try_next = [&](Worker& helper, size_t i) {
      const size_t place = order[i];
      std::unique_lock lock(mutex);
      // One that would win a tie is searched a step further, in whatever order the threads finish.
      const Merit last = best.size() < count ? Merit{kNever, 0} : *best.rbegin();
      lock.unlock();
      try_guess(helper, guesses[place], (last.first + (place < last.second ? 0.5 : -0.5)) * step());
      lock.lock();
      note(place);
      done_ = float(i) / order.size();
      return true;
    };
    // All threads work on the first guess, since the others need its cost as their cutoff.
    try_next(worker, 0);
    in_order(worker, worker.pool, order.size(), try_next);
  }

  Problem problem_;
  const std::vector<std::vector<Row>> rows_;
  std::vector<Board> boards_;
  // The root's guesses are columns of `whole_`, where a word is its own column.
  Matrix<Pattern> whole_;
  OwnMatrix<Pattern> thinned_;
  Position<Pattern> place_;
  std::vector<std::unique_ptr<Worker>> workers_;
  // By word.
  std::vector<Tab> tabs_;
  std::vector<std::atomic<bool>> exact_;
  std::vector<size_t> estimates_;
  std::vector<Word> dominators_;
  Word known_ = kNoColumn;
  bool has_matrices_ = false, has_floors_ = false;
  std::atomic<float> done_ = 0;
  const std::atomic<float>* progress_ = &done_;
  uint64_t work_ = 0;
};

}  // namespace

std::unique_ptr<Search> Search::create(const Setup& setup, std::vector<std::vector<Row>> boards) {
  if (setup.words.length <= kPlacesPerByte)
    return std::make_unique<Root<uint8_t>>(setup, std::move(boards));
  return std::make_unique<Root<uint16_t>>(setup, std::move(boards));
}

}  // namespace bitsleft::search::boards
