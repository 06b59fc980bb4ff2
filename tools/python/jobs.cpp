// The long calls: sweeps, surveys, searches and tables. A sweep or a survey gives its findings, and
// for a shard also the report that merge takes.
#include <pybind11/stl.h>

#include "base/text/output_format.hpp"
#include "boards/census/census.hpp"
#include "commands/search/search.hpp"
#include "commands/survey/survey.hpp"
#include "commands/sweep/sweep.hpp"
#include "commands/table/table.hpp"
#include "commands/table/table_file.hpp"
#include "engine/job/engine.hpp"
#include "engine/job/merge.hpp"
#include "python/module.hpp"

namespace firenet::python {
namespace {

// The checkpoint is opened, and so locked, only for the time of a call.
struct JobArguments {
  std::optional<std::pair<std::uint64_t, std::uint64_t>> shard;
  std::optional<std::string> checkpoint;

  JobOptions open() const {
    return {shard ? std::optional(Shard{shard->first, shard->second}) : std::nullopt,
            std::optional<Checkpoint>(checkpoint)};
  }
};

std::optional<std::string> report_of_shard(const Job& job) {
  return job.shard ? std::optional(to_json(job)) : std::nullopt;
}

py::tuple findings_of(const SweepJob& job) {
  require_boards(job);
  py::list counterexamples;
  for (const auto& [board, expected, actual] : job.smallest_mismatches())
    counterexamples.append(py::make_tuple(to_array(board), expected, actual));
  return py::make_tuple(job.coverage_by_solver(), job.boards(), job.mismatches(), counterexamples,
                        report_of_shard(job));
}

py::object value_of(const Field& field) {
  if (field.type == Field::Type::text || field.type == Field::Type::board)
    return py::str(field.text);
  if (field.text == "true" || field.text == "false") return py::bool_(field.text == "true");
  if (field.type == Field::Type::decimal) return py::float_(field.decimal());
  std::vector<mpz_class> numbers;
  for (const std::string& digits : field.coefficients()) numbers.emplace_back(digits);
  const py::list integers = to_integers(numbers);
  return field.type == Field::Type::polynomial ? py::object(integers) : py::object(integers[0]);
}

py::list dicts_of(const Rows& rows) {
  py::list dicts;
  for (const std::vector<Field>& row : rows.rows) {
    py::dict fields;
    for (std::size_t i = 0; i < row.size(); ++i)
      fields[py::str(rows.columns[i])] = value_of(row[i]);
    dicts.append(fields);
  }
  return dicts;
}

py::tuple findings_of(const SurveyJob& job) {
  return py::make_tuple(dicts_of(rows_of(job)), report_of_shard(job));
}

// The caller is told only of the progress of the job itself.
Space space_to_visit(const PlannedSpace& boards, const JobOptions& options,
                     const Context& context) {
  const py::gil_scoped_release unlocked;
  Progress untold([&] { return context.progress.should_stop(); });
  return space_of_checkpoint(boards.plan, options, {context.threads, untold})
      .value_or(boards.space);
}

py::tuple sweep_space(const PlannedSpace& boards, const GivenSolver& given, bool is_batched,
                      const JobArguments& job, const Context& context) {
  const JobOptions options = job.open();
  // There is one solver, so boards that it cannot take would be swept for nothing.
  for (const Part& part : parts_of(boards.space)) require_takes(*given.chosen.solver, part);
  SweepRequest request{.space = space_to_visit(boards, options, context),
                       .adds = SweepRequest::Adds::reference,
                       .options = options};
  request.options.least_batch = is_batched ? 512 : 1;
  (given.owner != nullptr ? request.files : request.named).push_back(given.chosen);
  return findings_of(without_gil([&] {
    Sweep sweep(request, context);
    sweep.run(context);
    return sweep.job();
  }));
}

py::tuple survey_space(const PlannedSpace& boards, const Keywords& given,
                       const std::vector<Measure>& own, const JobArguments& job,
                       const Context& context) {
  const JobOptions options = job.open();
  const SurveyRequest request{space_to_visit(boards, options, context),
                              question_of({survey_options(), given}, own), options};
  if (boards.space.size() == 0) return findings_of(SurveyJob());
  return findings_of(without_gil([&] { return run_survey(request, context); }));
}

template <class Kind>
py::tuple merge_shards(const std::vector<std::pair<std::string, std::string>>& named_reports) {
  const std::map<std::string, std::string> reports(named_reports.begin(), named_reports.end());
  std::vector<std::string> names;
  for (const auto& [name, report] : named_reports) names.push_back(name);
  const std::unique_ptr<Job> merged = merge_reports(
      names, [](const std::string&) { return std::make_unique<Kind>(); },
      [&](const std::string& name) { return reports.at(name); });
  return findings_of(dynamic_cast<const Kind&>(*merged));
}

}  // namespace

void define_jobs(py::module_& module) {
  py::class_<JobArguments>(module, "JobOptions")
      .def(py::init<decltype(JobArguments::shard), std::optional<std::string>>());
  module.def("sweep", sweep_space);
  module.def("survey", survey_space);
  module.def("merge_sweeps", merge_shards<SweepJob>);
  module.def("merge_surveys", merge_shards<SurveyJob>);
}

namespace {

py::list search_space(const SpaceRequest& space, const Keywords& given,
                      const std::vector<Cells>& start, const Context& context) {
  SearchRequest request{space, {search_options(), given}};
  for (const Cells& batch : start) append_boards(batch, request.from);
  return dicts_of(
      rows_of(without_gil([&] { return run_search(plan_search(request, context), context); })));
}

}  // namespace

void define_search(py::module_& module) { module.def("search", search_space); }

namespace {

// Building tables, and looking boards up in them.

py::object look_up_all(const Table& table, const Cells& boards, const Context& context) {
  if (boards.shape(0) == 0) return new_numbers(0);  // It has no shape.
  const auto of = [&](const Batch& batch) {
    const std::vector<int> values = look_up(table, batch);
    return Numbers(values.begin(), values.end());
  };
  return measure_all(boards, {.name = "table", .help = "", .of = of}, context);
}

// Returns the format.
std::string write_table_file(int rows, int cols, const std::string& path, const Keywords& given,
                             const std::vector<Measure>& own,
                             const std::optional<std::string>& named, const Context& context) {
  const std::string format = output_format(path, named, kTableFormats, "bin", context.remarks);
  const TableRequest request =
      table_request(Shape(rows, cols), {table_options(), given}, own, format);
  without_gil([&] { build_table(request, path, context); });
  return format;
}

}  // namespace

void define_tables(py::module_& module) {
  py::class_<Table, std::shared_ptr<Table>>(module, "Table")
      .def(py::init<const std::string&>())
      .def("shape",
           [](const Table& table) { return std::pair(table.shape().rows(), table.shape().cols()); })
      .def("measure", &Table::measure)
      .def("has_holes", &Table::has_holes)
      .def("checksum", &Table::checksum)
      .def("lookup", look_up_all)
      .def("as_solver", [](const std::shared_ptr<Table>& table) {
        return GivenSolver{as_chosen(*table), table};
      });
  module.def("build_table", write_table_file);
}

}  // namespace firenet::python
