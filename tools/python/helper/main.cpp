// What the module starts to run compilers and plug-ins. The program firenet starts itself for that.
#include "engine/plugin/host.hpp"

int main(int argc, char** argv) {
  firenet::serve_as_helper(argc, argv);
  return 2;
}
