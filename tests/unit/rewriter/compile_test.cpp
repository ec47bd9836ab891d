// Real compilers' PTX, whose twins ptxas must accept.
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <fstream>
#include <sstream>

#include "core/base/prefixes.hpp"
#include "core/rewriter/rewriter.hpp"
#include "tests/unit/catch.hpp"

namespace cusleuth::test {
namespace {

std::string contents_of(const std::string& path) {
  const std::ifstream file(path);
  REQUIRE(file.good());
  return (std::ostringstream() << file.rdbuf()).str();
}

std::string fixture(const std::string& name) { return contents_of(FIXTURES "/" + name + ".ptx"); }

// Gives the most registers that a kernel takes.
int compile(const std::string& text) {
  const std::string path = FIXTURES "/twin" + std::to_string(getpid());
  std::ofstream(path + ".ptx") << text;
  const std::string command = "'" PTXAS "' -v -arch=sm_90 -o /dev/null '" + path + ".ptx' >'" + path + ".log' 2>&1";
  const int status = std::system(command.c_str());
  const std::string log = contents_of(path + ".log");
  for (const char* ending : {".ptx", ".log"}) std::remove((path + ending).c_str());
  INFO(log);
  REQUIRE(status == 0);
  int most = 0;
  for (std::size_t at = log.find("Used "); at != std::string::npos; at = log.find("Used ", at + 1)) {
    most = std::max(most, std::stoi(log.substr(at + 5)));
  }
  return most;
}

ptx::Rewritten all_twins(const ptx::Program& program, bool checks_all = false) {
  CAPTURE(program.error());
  REQUIRE(program.error().empty());
  ptx::Rewritten rewritten = program.rewrite({program.kernels(), {}, {}, 0, checks_all, checks_all, checks_all});
  for (const ptx::Refusal& refusal : rewritten.refusals) FAIL(refusal.symbol << " " << refusal.reason);
  REQUIRE(!rewritten.twins.empty());
  return rewritten;
}

std::vector<ptx::Site> sites_of(const ptx::Program& program, const std::string& kernel) {
  const ptx::Twin twin = program.rewrite({{kernel}, {}, {}}).twins.at(0);
  CHECK(!twin.has_unchecked);
  std::vector<ptx::Site> sites;
  for (const ptx::Group& group : twin.groups) sites.insert(sites.end(), group.sites.begin(), group.sites.end());
  return sites;
}

TEST_CASE("the twins of nvcc's kernels compile", "[nvcc]") {
  compile(all_twins(ptx::Program({fixture("optimised")})).text);
  compile(all_twins(ptx::Program({fixture("optimised")}), true).text);
  compile(all_twins(ptx::Program({fixture("debug")})).text);
  compile(all_twins(ptx::Program({fixture("debug")}), true).text);
  compile(all_twins(ptx::Program({fixture("relocatable"), fixture("routines")}), true).text);
}

TEST_CASE("a site has the lines of the calls that it is inlined in", "[nvcc]") {
  const ptx::Program program({fixture("optimised")});
  CHECK(program.has_lines());
  const std::vector<ptx::SourceLine> frames = sites_of(program, "inlined").at(0).frames;
  REQUIRE(frames.size() == 2);
  CHECK(has_part(frames[0].function, "weighted"));
  CHECK(frames[0].file.ends_with("kernels.cu"));
  CHECK(frames[1].function == "inlined");
  CHECK(frames[1].line == frames[0].line + 4);
  CHECK(!ptx::Program({fixture("relocatable")}).has_lines());
}

TEST_CASE("each kind of access has its sites", "[nvcc]") {
  using enum ptx::Site::Act;
  const ptx::Program program({fixture("optimised")});
  const auto count = [&](const std::string& kernel, ptx::Site::Act act) {
    return std::ranges::count(sites_of(program, kernel), act, &ptx::Site::act);
  };
  CHECK(count("atomics", updates) == 2);
  CHECK(count("talks", traps) == 2);
  CHECK(count("stages", writes) == 3);
  const std::vector<ptx::Site> corners = sites_of(program, "matrices");
  REQUIRE(corners.size() == 4);
  CHECK(corners[1].offset == 31 * 4);
  CHECK(corners[3].offset == 7 * 4);
}

TEST_CASE("a twin can be made to fit a block of 1,024 threads", "[nvcc]") {
  const ptx::Program program({fixture("optimised")});
  CHECK(compile(program.rewrite({{"crowded"}, {}, {}}).text) > 64);
  CHECK(compile(program.rewrite({{"crowded"}, {}, ptx::Occupancy{1024, 1}}).text) <= 64);
}

TEST_CASE("the twins of GCC's kernels compile with its libraries", "[offload]") {
  const std::string model = GENERATE("openacc", "openmp");
  const std::string library = contents_of(OFFLOAD_FIXTURES "/lib" + model + "_1.so");
  std::vector<std::string> objects;
  for (std::size_t at = 0; (at = library.find("// BEGIN PREAMBLE", at)) != std::string::npos; ++at) {
    objects.emplace_back(library.c_str() + at);
  }
  const ptx::Program program(std::move(objects));
  const ptx::Rewritten rewritten = all_twins(program);
  CHECK(!rewritten.twins.front().groups.empty());
  compile(all_twins(program, true).text);
  CHECK(rewritten.is_better_linked == (model == "openmp"));
  CHECK(compile(program.rewrite({program.kernels(), {}, ptx::Occupancy{1024, 1}}).text) <= 64);
}

}  // namespace
}  // namespace cusleuth::test
