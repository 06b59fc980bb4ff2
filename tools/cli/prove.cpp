#include "commands/prove/prove.hpp"

#include "cli/common_options.hpp"
#include "cli/terminal.hpp"

namespace firenet::cli {
namespace {

const auto kWidth = integer(
    {.name = "WIDTH", .value = "", .help = "The number of columns, from 1 to 10", .required = true},
    1, kMaxProofWidth);
const Option kProveHoles =
    flag("--with-holes", "Prove it on the boards with holes too, up to a width of 7");

ExitCode run_prove(const Arguments& arguments) {
  const auto width = static_cast<int>(arguments.get(kWidth).value());
  OutputFile output(output_of(arguments));
  const Proof proof = prove(width, context_of(arguments), arguments.has(kProveHoles));
  print_report(output, proof, format_of(arguments));
  return proof.ok() ? kSuccess : kCheckFailed;
}

}  // namespace

Command prove_command() {
  return {.name = "prove",
          .summary = "Prove the automaton right on every layout of a width, of any height",
          .options = {&kWidth, &kProveHoles, &kThreads, &kOutput},
          .formats = {"text", "json"},
          .examples = {"firenet prove 6"},
          .run = run_prove};
}

}  // namespace firenet::cli
