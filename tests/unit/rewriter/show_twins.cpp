// Prints the twins of some PTX objects' kernels as one module, with their groups and refusals in comments.
#include <cstdio>
#include <fstream>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

#include "core/rewriter/rewriter.hpp"

namespace {

namespace ptx = cusleuth::ptx;

void print_group(std::size_t number, const ptx::Group& group, const ptx::Root& root) {
  static const char* const sources[] = {"parameter", "variable", "loaded", "varying", "unknown", "shared", "none"};
  static const char* const acts[] = {"reads", "writes", "updates", "traps"};
  std::printf("//   group %zu, root %u: %s", number, group.root, sources[static_cast<int>(root.source)]);
  if (root.source == ptx::Root::Source::parameter) std::printf(" %u+%u", root.word.parameter, root.word.offset);
  std::printf("%s%s\n", root.variable.empty() ? "" : " ", root.variable.c_str());
  for (const ptx::Site& site : group.sites) {
    std::printf("//     %s %u at %ld", acts[static_cast<int>(site.act)], site.bytes, site.offset);
    for (const ptx::SourceLine& frame : site.frames) {
      std::printf(", in %s %s:%d", frame.function.c_str(), frame.file.c_str(), frame.line);
    }
    std::printf("\n");
  }
}

void print(const ptx::Rewritten& rewritten) {
  for (const ptx::Refusal& refusal : rewritten.refusals) {
    std::printf("// refused %s: %s\n", refusal.symbol.c_str(), refusal.reason.c_str());
  }
  for (const std::string& variable : rewritten.variables) std::printf("// variable %s\n", variable.c_str());
  for (const ptx::Twin& twin : rewritten.twins) {
    std::printf("// twin %s%s%s%s\n", twin.symbol.c_str(), twin.needs_table ? ", needs the table" : "",
                twin.may_wait ? ", may wait" : "", twin.has_unchecked ? ", has unchecked accesses" : "");
    for (std::size_t number = 0; number < twin.groups.size(); ++number) {
      const ptx::Group& group = twin.groups[number];
      if (!group.sites.empty()) print_group(number, group, twin.roots[group.root]);
    }
  }
  std::fputs(rewritten.text.c_str(), stdout);
}

}  // namespace

int main(int count, char** arguments) {
  ptx::Request request;
  request.capability = 90;
  std::vector<std::string> objects;
  for (int index = 1; index < count; ++index) {
    const std::string_view argument = arguments[index];
    const std::string value(argument.substr(argument.find('=') + 1));
    if (argument.starts_with("--kernel=")) {
      request.kernels.push_back(value);
    } else if (argument == "--words") {
      request.checks_words = true;
    } else if (argument == "--values") {
      request.checks_values = true;
    } else if (argument == "--watch") {
      request.watches_threads = true;
    } else if (argument.starts_with("--missing=")) {
      request.missing_variables.push_back(value);
    } else if (argument.starts_with("--threads=")) {
      request.occupancy = {static_cast<std::uint32_t>(std::strtoul(value.c_str(), nullptr, 10)), 1};
    } else if (const std::ifstream file(arguments[index]); file) {
      objects.push_back((std::ostringstream() << file.rdbuf()).str());
    } else {
      std::fprintf(stderr, "cannot read %s\n", arguments[index]);
      return 2;
    }
  }
  if (objects.empty()) {
    std::fputs(
        "usage: show_twins [--kernel=NAME]... [--words] [--values] [--watch] "
        "[--missing=VARIABLE]... [--threads=COUNT] FILE.ptx...\n",
        stderr);
    return 2;
  }
  const ptx::Program program(std::move(objects));
  if (!program.error().empty()) {
    std::fprintf(stderr, "%s\n", program.error().c_str());
    return 1;
  }
  if (request.kernels.empty()) request.kernels = program.kernels();
  print(program.rewrite(request));
}
