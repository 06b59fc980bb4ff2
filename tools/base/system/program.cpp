#include "base/system/program.hpp"

#include <array>
#include <poll.h>
#include <system_error>
#include <unistd.h>

#include "base/system/child.hpp"
#include "base/system/executable.hpp"
#include "base/system/launcher.hpp"
#include "base/system/message.hpp"

namespace firenet {
namespace {

constexpr int kMillisecondsBetweenChecks = 50;

void read_ready(pollfd& wait, const File& file, std::string& text) {
  if (wait.revents == 0) return;
  std::array<char, 1 << 16> buffer;
  const std::size_t size = file.read_some(buffer);
  text.append(buffer.data(), size);
  if (size == 0) wait.fd = -1;
}

}  // namespace

Program::Program(Launch launch, RunLimits limits) : launch_(std::move(launch)), limits_(limits) {
  std::string& name = launch_.words[0];
  if (launch_.sandbox && launch_.sandbox->programs.contains(name))
    name = launch_.sandbox->programs[name];
  name = find_executable(name);
}

Run Program::run(std::string_view input, std::size_t output_limit, const Progress& progress) const {
  Link output_pipe = make_pipe();
  Link error_pipe = make_pipe();
  const Supervised process(launch_,
                           {file_in_memory(input).descriptor(), output_pipe.theirs.descriptor(),
                            error_pipe.theirs.descriptor()},
                           limits_);
  for (Link* pipe : {&output_pipe, &error_pipe}) pipe->theirs = File();

  Run run;
  std::array<pollfd, 3> waits = {{{output_pipe.ours.descriptor(), POLLIN, 0},
                                  {error_pipe.ours.descriptor(), POLLIN, 0},
                                  {process.descriptor(), POLLIN, 0}}};
  auto& [output, errors, end] = waits;
  // The outcome comes when every writer is dead, so the pipes then hold all that there will be.
  do {
    progress.check();
    if (poll(waits.data(), waits.size(), kMillisecondsBetweenChecks) <= 0) continue;
    read_ready(output, output_pipe.ours, run.output);
    read_ready(errors, error_pipe.ours, run.errors);
    run.errors.erase(0, run.errors.size() - std::min(run.errors.size(), limits_.error_bytes));
    if (run.output.size() > output_limit) {
      process.stop();
      output.fd = -1;
    }
  } while (end.revents == 0 || output.revents != 0 || errors.revents != 0);
  run.outcome = process.outcome();
  progress.check();  // The signal that stops firenet may have ended the program too.
  if (run.output.size() > output_limit) run.outcome.ending = Ending::stopped;
  if (run.outcome.ending == Ending::not_started && launch_.sandbox && run.outcome.code == EACCES) {
    throw WithMessage<IoError>(
        message("the sandbox does not let '{}' or its interpreter start; give the folder in which "
                "the interpreter is installed, above its bin and lib, as <allow_read=PATH>",
                launch_.words[0]));
  }
  if (run.outcome.ending == Ending::not_started) {
    throw input_error(
        "cannot start '{}': {}", launch_.words[0],
        std::generic_category().message(run.outcome.code) +
            (run.outcome.code == ENOEXEC
                 ? ", as it is neither a program for this machine nor a script with a #! line"
                 : ""));
  }
  return run;
}

}  // namespace firenet
