// The input is a module's objects, with a zero byte between them.
#include "core/base/text.hpp"
#include "core/rewriter/layout.hpp"
#include "core/rewriter/rewriter.hpp"
#include "tests/fuzz/targets/fuzzing.hpp"

using namespace cusleuth;

namespace {

// The host uses these as indices.
void check(const ptx::Twin& twin) {
  MUST(twin.parameter_offsets.size() == twin.parameter_bytes.size() + 1);
  for (const ptx::ParameterWord& word : twin.bounded_words) {
    MUST(word.offset + sizeof(void*) <= twin.parameter_bytes.at(word.parameter));
  }
  for (const ptx::Root& root : twin.roots) {
    MUST(root.source != ptx::Root::Source::parameter || std::ranges::count(twin.bounded_words, root.word) == 1);
  }
  for (const ptx::Group& group : twin.groups) {
    MUST(group.sites.empty() || group.root < twin.roots.size());
    for (const ptx::Site& site : group.sites) MUST(!site.frames.empty());
  }
  for (const auto& [record, outlet] : twin.outlets) MUST(record + ptx::outlet_records <= twin.groups.size());
  for (const auto& [record, watch] : twin.watches) {
    MUST(record < twin.groups.size() && !watch.site.frames.empty());
    for (const std::uint32_t input : watch.inputs) MUST(twin.watches.contains(input));
  }
}

}  // namespace

FUZZ(bytes) {
  const std::vector<std::string_view> objects = split(bytes, '\0');
  const ptx::Program program({objects.begin(), objects.end()});
  ptx::Request request{program.kernels(), {}, {}, 90};
  MUST(program.error().empty() || request.kernels.empty());
  for (const std::string& kernel : request.kernels) {
    const std::optional<ptx::Stops> stops = program.stops_of(kernel);
    MUST(stops && std::ranges::none_of(stops->statements, [](const ptx::Stop& stop) { return stop.frames.empty(); }));
  }
  if (bytes.size() % 2 == 0) request.missing_variables = program.variables_of(request.kernels);
  if (bytes.size() % 3 == 0) request.occupancy = {1024, 1};
  request.checks_words = bytes.size() % 5 < 2;
  request.checks_values = bytes.size() % 7 < 5;
  request.watches_threads = bytes.size() % 11 < 6;
  const ptx::Rewritten rewritten = program.rewrite(request);
  MUST(rewritten.twins.size() + rewritten.refusals.size() == request.kernels.size());
  MUST(rewritten.text.empty() == rewritten.twins.empty());
  for (const ptx::Twin& twin : rewritten.twins) check(twin);
}
