// The engine, checkpoints and merging, with a toy job.
#include <deque>

#include "base/text/json.hpp"
#include "engine/job/engine.hpp"
#include "engine/job/merge.hpp"
#include "helpers.hpp"

namespace firenet {
namespace {

// Adds up the indices of the layouts.
struct SumJob final : Job {
  std::uint64_t sum = 0;

  SumJob() : Job({"sum"}) {}
  explicit SumJob(const Space& space, std::optional<Shard> its_shard = {})
      : Job({"sum", scope_of(space)}, its_shard) {}

  void add_findings(const Job& other) override { sum += dynamic_cast<const SumJob&>(other).sum; }
  void write_findings(Json& json) const override { json["sum"] = sum; }
  void read_findings(const Json& json) override { sum = read_count(json.at("sum"), UINT64_MAX); }
};

class SumWorker final : public Worker {
 public:
  SumWorker(SumJob& job, std::uint64_t fatal_index) : job_(job), fatal_index_(fatal_index) {}

  void visit(const Batch& batch) override {
    for (std::size_t i = 0; i < batch.size(); ++i) {
      if (batch.layout_index(i) == fatal_index_) throw CheckError("the fatal board");
      sum_ += batch.layout_index(i).value();
    }
  }
  void hand_in() override { job_.sum += std::exchange(sum_, 0); }

 private:
  SumJob& job_;
  std::uint64_t fatal_index_;
  std::uint64_t sum_ = 0;
};

SumJob run_sum(const Space& space, const JobOptions& options, const Context& context = {},
               std::uint64_t fatal_index = UINT64_MAX) {
  SumJob job(space, options.shard);
  require_feasible(job, options);
  if (const auto saved = saved_job<SumJob>(options))
    resume_job(job, *saved, *options.checkpoint, no_remarks);
  run_job(
      space, job, [&](std::size_t) { return std::make_unique<SumWorker>(job, fatal_index); },
      options, context);
  return job;
}

constexpr std::uint64_t sum_below(std::uint64_t end) { return end * (end - 1) / 2; }

// A name that no file has yet.
struct NewFile : TemporaryFile {
  NewFile() { std::filesystem::remove(path()); }
};

std::unique_ptr<Job> merge_jobs(const std::vector<SumJob>& jobs) {
  std::deque<TemporaryFile> files;
  std::vector<std::string> paths;
  for (const SumJob& job : jobs) {
    files.emplace_back().write(to_json(job));
    paths.push_back(files.back().path());
  }
  return merge_reports(paths, [](const std::string&) { return std::make_unique<SumJob>(); });
}

}  // namespace

TEST(Engine, VisitsEachBoardOnceOnAnyThreads) {
  for (const int threads : {1, 2, 7}) {
    EXPECT_EQ(run_sum(Space({Shape(1, 1), Shape(4, 5)}), {}, {threads}).sum,
              1 + sum_below(1 << 20));
    const SumJob filtered = run_sum(Space(Shape(3, 4), {.where = {"walls=1"}}), {}, {threads});
    EXPECT_EQ(std::tuple(filtered.sum, filtered.boards(), filtered.ranks_done()),
              std::tuple(4095U, 12U, 4096U));
  }
}

TEST(Engine, RefusesNoBoardsAndTooManyWithoutACheckpoint) {
  EXPECT_THROW(run_sum(Space(Shape(2, 2), {.answer = 9}), {}), InputError);
  EXPECT_THROW(run_sum(Space(Shape(7, 7)), {}), LimitError);
  EXPECT_EQ(run_sum(Space(Shape(7, 7)), {.shard = Shard{0, 1 << 29}}).sum, sum_below(1 << 20));
}

TEST(Checkpoint, ResumesAfterEveryRoundToTheSameSum) {
  const NewFile file;
  const Space space({Shape(2, 2), Shape(3, 3)});
  Progress one_round([] { return true; });
  int starts = 0;
  while (!until_stopped(
      [&] { run_sum(space, {{}, Checkpoint(file.path())}, {++starts % 3 + 1, one_round}); }))
    ASSERT_LT(starts, 600);
  EXPECT_GT(starts, 100);
  EXPECT_EQ(run_sum(space, {.checkpoint = Checkpoint(file.path())}).sum,
            sum_below(16) + sum_below(512));
}

TEST(Checkpoint, HoldsAnUnbrokenStartAfterAWorkerThrows) {
  const NewFile file;
  const Space space(Shape(4, 4));
  EXPECT_THROW(run_sum(space, {{}, Checkpoint(file.path())}, {2}, 50'000), CheckError);
  const SumJob saved = saved_job<SumJob>({.checkpoint = Checkpoint(file.path())}).value();
  EXPECT_TRUE(saved.ranks_done() > 0 && saved.ranks_done() <= 50'000);
  EXPECT_EQ(saved.sum, sum_below(saved.ranks_done()));
}

TEST(Checkpoint, OfAnotherJobOrWithAnyByteChangedIsRefused) {
  const NewFile file;
  const auto resume = [&](const Space& space, std::optional<Shard> shard = {}) {
    return error_of<Error>([&] { run_sum(space, {shard, Checkpoint(file.path())}, {1}); });
  };
  const Space space(Shape(2, 2));
  ASSERT_EQ(resume(space), "(no error)");
  EXPECT_TRUE(mentions(resume(Space(Shape(2, 3))), "of 2x2, not all boards of 2x3"));
  EXPECT_TRUE(mentions(resume(space, Shard{0, 2}), "it has no shard"));
  const std::string bytes = read_bytes(file.path());
  for (std::size_t at = 0; at < bytes.size(); ++at) {
    file.write(std::string(bytes).replace(at, 1, 1, static_cast<char>(bytes[at] ^ 1)));
    ASSERT_TRUE(mentions(resume(space), file.path())) << at;
  }
}

TEST(Merge, JoinsShardsInAnyOrderAndRefusesAnyOtherSet) {
  const Space space({Shape(1, 1), Shape(3, 3)});
  const auto shard = [&](std::uint64_t index, std::uint64_t count = 3) {
    return run_sum(space, {.shard = Shard{index, count}});
  };
  const std::unique_ptr<Job> whole = merge_jobs({shard(2), shard(0), shard(1)});
  EXPECT_EQ(dynamic_cast<const SumJob&>(*whole).sum, 1 + sum_below(512));
  EXPECT_EQ(whole->coverage(), run_sum(space, {}).coverage());

  const auto refusal = [&](const SumJob& third) {
    return error_of<InputError>([&] { merge_jobs({shard(0), shard(1), third}); });
  };
  EXPECT_TRUE(mentions(error_of<InputError>([&] { merge_jobs({shard(1)}); }),
                       "missing 2 of 3 shards: 0, 2"));
  EXPECT_TRUE(mentions(refusal(shard(1)), "both are shard 1/3"));
  EXPECT_TRUE(mentions(refusal(shard(3, 4)), "different splits"));
  EXPECT_TRUE(mentions(refusal(run_sum(space, {})), "is a whole sum"));
  EXPECT_TRUE(mentions(refusal(SumJob(space, Shard{2, 3})), "unfinished"));
  EXPECT_TRUE(
      mentions(refusal(run_sum(Space(Shape(3, 3)), {.shard = Shard{2, 3}})), "another job"));
}

TEST(Shard, PartsTileTheRangeEvenly) {
  for (const std::uint64_t size : {std::uint64_t{2}, std::uint64_t{1000}, kSpaceLimit - 1}) {
    for (const std::uint64_t count : {1, 3, 7, 4099}) {
      std::uint64_t next = 0;
      for (std::uint64_t k = 0; k < count; ++k) {
        const Range range = Shard{k, count}.range_of(size);
        ASSERT_EQ(range.begin, next);
        ASSERT_LE(range.size() - size / count, 1U);
        next = range.end;
      }
      EXPECT_EQ(next, size);
    }
  }
}

TEST(Checkpoint, SparesAJobTheSearchForItsLimit) {
  struct Searches : Progress {
    int count = 0;
    void start(const Stage& stage) override {
      count += stage.name.starts_with("searching") ? 1 : 0;
    }
  };
  const std::vector<Shape> sizes = {{1, 1}, {2, 2}, {4, 4}, {4, 5}};
  for (const std::uint64_t limit : {1, 7, 8, 500, 1'000'000}) {
    const NewFile file;
    const SpacePlan plan{sizes, {.limit = limit, .where = {"answer=2"}}};
    int warnings = 0;
    std::vector<Scope> scopes;
    std::vector<int> searches;
    for (int start = 0; start < 2; ++start) {
      const JobOptions options{.checkpoint = Checkpoint(file.path())};
      Searches progress;
      const Space space =
          space_of_job(plan, options, {0, progress, [&](const Remark&) { ++warnings; }});
      scopes.push_back(run_sum(space, options).identity.scope);
      searches.push_back(progress.count);
    }
    EXPECT_TRUE(scopes[0] == scopes[1] && searches[0] > 0) << limit;
    EXPECT_EQ(std::pair(warnings, searches[1]), std::pair(1, 0)) << limit;
  }
}

TEST(Checkpoint, OfFewerSizesIsNotTakenForAFinishedSearch) {
  const NewFile file;
  const auto run_on_sizes = [&](const std::vector<Shape>& sizes) {
    const JobOptions options{.checkpoint = Checkpoint(file.path())};
    run_sum(space_of_job({sizes, {.limit = 100, .where = {"answer=2"}}}, options, {}), options);
  };
  run_on_sizes({{2, 2}});
  EXPECT_THROW(run_on_sizes({{2, 2}, {3, 3}}), InputError);
}

}  // namespace firenet
