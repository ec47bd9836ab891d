#include "tools/report/identity.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "core/stack/paths.hpp"

namespace cusleuth::merging {
namespace {

// One line may launch several kernels. The log names the kernel only in the message.
std::string_view kernel_in(const LoggedFinding& finding) {
  std::string_view name = finding.body.message;
  std::size_t end = std::string_view::npos;
  for (const char* after : {" faulted with ", " did not run", " could not get ", " calls a cudaMalloc", " points "}) {
    end = std::min(end, name.find(after));
  }
  if (end == std::string_view::npos) return {};
  name = name.substr(0, end);
  if (name.ends_with(',')) name.remove_suffix(1);
  for (const std::string_view before : {"most likely of ", "perhaps of ", "kernel "}) {
    if (const std::size_t at = name.find(before); at != std::string_view::npos) return name.substr(at + before.size());
  }
  return finding.rule == "kernel-fault" ? name : std::string_view();
}

// The message of an api-error holds the status, and nothing that varies.
std::string_view subject_of(const LoggedFinding& finding) {
  return finding.rule == "api-error" ? finding.body.message : kernel_in(finding);
}

// As in a live run, the same line on memory from another place is another fault.
std::vector<const Frame*> origins_of(const LoggedFinding& finding) {
  std::vector<const Frame*> origins;
  for (const LoggedSite& site : finding.sites) {
    const std::string_view verb = std::string_view(site.label).substr(0, site.label.find(" by "));
    const bool is_start = verb == "allocated" || verb == "created" || verb == "mapped" || verb == "registered";
    // Of an ended block of the host's heap, only the end is known.
    if (is_start || site.label == "deallocated" || site.label == "freed") origins.push_back(site.stack.site_frame());
  }
  return origins;
}

// No line makes a static array, so its name tells it from another. The log has that in the argument's note.
std::string statics_in(const LoggedFinding& finding) {
  std::string names;
  for (const auto& argument : finding.body.arguments) {
    const std::size_t at = argument.note.find("the host variable ");
    const bool is_culprit = std::ranges::count(finding.body.culprits, argument.name) != 0;
    if (is_culprit && finding.rule == "out-of-bounds" && at != std::string::npos)
      names += '\n' + argument.note.substr(at);
  }
  return names;
}

std::string exact_place(const Frame* frame) {
  if (frame == nullptr) return "";
  if (frame->file.empty()) return position_of(*frame);
  return fmt::format("{}:{}\n{}", frame->file, frame->line, frame->function);
}

std::string lasting_place(const Frame* frame) {
  if (frame == nullptr) return "";
  return fmt::format("{}\n{}", base_name(frame->file.empty() ? frame->object : frame->file), frame->function);
}

std::string described(const LoggedFinding& finding, std::string (*place)(const Frame*)) {
  std::string key =
      fmt::format("{}\n{}\n{}\n{}\n{}\n{}", finding.rule, static_cast<int>(finding.severity), finding.body.api,
                  fmt::join(finding.body.culprits, ","), subject_of(finding), place(finding.stack.site_frame()));
  for (const Frame* origin : origins_of(finding)) key += '\n' + place(origin);
  return key;
}

// FNV-1a, which unlike std::hash is the same in every build.
std::uint64_t hash_of(std::string_view text) {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const char byte : text) hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001b3;
  return hash;
}

}  // namespace

std::string fault_key(const LoggedFinding& finding) { return described(finding, exact_place) + statics_in(finding); }

std::vector<std::string> fingerprints(const std::vector<Fault>& faults) {
  // Faults that look alike are numbered by their order in the source, not by their order in this report.
  using Position = std::tuple<std::uint64_t, std::string, std::size_t>;
  std::map<std::uint64_t, std::vector<Position>> alike;
  for (std::size_t i = 0; i < faults.size(); ++i) {
    const LoggedFinding& finding = faults[i].example;
    std::string source = finding.source;
    std::erase_if(source, [](char letter) { return letter == ' ' || letter == '\t'; });
    const Frame* frame = finding.stack.site_frame();
    const std::uint64_t line = frame == nullptr ? 0 : frame->file.empty() ? frame->object_offset : frame->line;
    alike[hash_of(described(finding, lasting_place) + '\n' + source)].emplace_back(line, fault_key(finding), i);
  }
  std::vector<std::string> result(faults.size());
  for (auto& [hash, positions] : alike) {
    std::sort(positions.begin(), positions.end());
    for (std::size_t i = 0; i < positions.size(); ++i) {
      result[std::get<2>(positions[i])] = fmt::format("{:016x}:{}", hash, i + 1);
    }
  }
  return result;
}

}  // namespace cusleuth::merging
