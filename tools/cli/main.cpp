#include <csignal>
#include <exception>
#include <fcntl.h>
#include <new>
#include <unistd.h>

#include <firenet/error.hpp>

#include "cli/command.hpp"
#include "cli/terminal.hpp"
#include "engine/plugin/host.hpp"
#include "engine/plugin/plugin.hpp"

namespace firenet::cli {
namespace {

Command under(std::string heading, Command first) {
  first.heading = std::move(heading);
  return first;
}

Command root_command() {
  return {.name = "firenet",
          .summary = "Benchmark suites, sweeps and lookup tables for the Fire Net puzzle",
          .examples = {"firenet sweep", "firenet solve --shape 4 --index 770 --show",
                       "firenet census --help"},
          .subcommands = {under("Commands for suites, sweeps and tables", bench_command()),
                          sweep_command(), merge_command(), table_command(),
                          under("Commands for boards", solve_command()), gen_command(),
                          solvers_command(), under("Commands for research", survey_command()),
                          census_command(), search_command(), prove_command(),
                          under("Commands for whole programs", judge_command()), grade_command()}};
}

ExitCode fail(const Message& cause, ExitCode code) {
  remark({"firenet: " + cause});
  return code;
}

// The next file to be opened would take the place of a closed stream, and swallow its text. What is
// put there instead fails on every use.
void fill_closed_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
  }
}

ExitCode run(int argc, char** argv) {
  try {
    fill_closed_streams();
    handle_signals();
    return parse_and_run(root_command(), {argv + 1, argv + argc});
  } catch (const Stopped& stop) {
    defer_interrupts();
    if (stop.signal != 0) std::ignore = std::raise(stop.signal);
    return fail("interrupted", kBadInput);
  } catch (const PluginFailure& failure) {
    return fail(with_its_board(failure), kCheckFailed);
  } catch (const CheckError& error) {
    return fail(message_of(error), kCheckFailed);
  } catch (const std::bad_alloc&) {
    return fail("out of memory", kBadInput);
  } catch (const std::exception& error) {
    return fail(message_of(error), kBadInput);
  }
}

}  // namespace
}  // namespace firenet::cli

int main(int argc, char** argv) {
  firenet::serve_as_helper(argc, argv);
  const int code = firenet::cli::run(argc, argv);
  firenet::cli::die_if_interrupted();
  return code;
}
