#include "tools/doctor/kernels.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "core/report/counted.hpp"
#include "core/rewriter/rewriter.hpp"
#include "core/symbols/device/build_flags.hpp"
#include "core/symbols/device/deadline.hpp"
#include "core/symbols/device/device_code.hpp"
#include "core/symbols/device/file_code.hpp"
#include "core/symbols/device/ptx_choice.hpp"

namespace cusleuth {
namespace {

using binary::Bytes;
using binary::ChosenCode;

constexpr std::chrono::seconds rewriting_budget{10};

class KernelSurvey {
 public:
  // From the best to the worst. A symbol that lies in several modules has its worst.
  enum class Outlook : std::uint8_t { checked, without_lines, unexamined, refused, without_ptx };

  struct Verdict {
    Outlook outlook = Outlook::checked;
    std::string reason{};
  };

  explicit KernelSurvey(unsigned capability) : capability_(capability) {}

  void add(const ElfFile& file) {
    const Bytes objects = binary::relocatable_code(file);
    bool has_linked_image = false;
    for (const Bytes image : binary::finished_fat_binaries(file)) {
      const ChosenCode code(image, capability_);
      const std::vector<std::string> kernels = code.kernels();
      std::vector<std::string> texts;
      if (!code.has_ptx() && !kernels.empty()) texts = code.texts_among(objects, capability_);
      has_linked_image |= !texts.empty();
      add_module(texts.empty() ? code.texts() : std::move(texts), kernels);
    }
    if (!has_linked_image) add_objects(objects);
    const std::vector<Bytes> found = binary::ptx_texts(file);
    std::vector<std::string> texts(found.begin(), found.end());
    if (binary::registers_with_libgomp(file)) return add_module(std::move(texts), {});
    for (std::string& text : texts) add_module({std::move(text)}, {});
  }

  std::map<std::string, Verdict> verdicts;  // by symbol
  std::set<std::string> errors;             // of PTX whose kernels are unknown

 private:
  // The driver links them, as the program starts.
  void add_objects(Bytes objects) {
    const ChosenCode unlinked({}, capability_);
    std::vector<std::string> texts;
    std::vector<std::string> kernels;
    for (const Bytes object : binary::fat_binaries_in(objects)) {
      const ChosenCode code = unlinked.object(object, capability_);
      std::ranges::copy(code.texts(), std::back_inserter(texts));
      std::ranges::copy(code.kernels(), std::back_inserter(kernels));
    }
    add_module(std::move(texts), kernels);
  }

  void add_module(std::vector<std::string> texts, const std::vector<std::string>& compiled) {
    std::set<std::string> left(compiled.begin(), compiled.end());
    Verdict rest{Outlook::without_ptx};
    if (!texts.empty() && deadline_.has_passed() && !left.empty()) {
      rest = {Outlook::unexamined};
    } else if (!texts.empty()) {
      const ptx::Program program(std::move(texts));
      if (!program.error().empty()) rest = {Outlook::refused, "has PTX that cannot be read: " + program.error()};
      if (!program.error().empty() && left.empty()) errors.insert(program.error());
      for (const std::string& kernel : program.kernels()) {
        // The linker drops kernels that nothing launches.
        const bool is_linked = left.erase(kernel) != 0 || compiled.empty();
        if (is_linked) set(kernel, verdict_on(program, kernel));
      }
      batch_.clear();
    }
    for (const std::string& kernel : left) set(kernel, rest);
  }

  Verdict verdict_on(const ptx::Program& program, const std::string& kernel) {
    if (!batch_.contains(kernel) && !deadline_.has_passed() && !binary::is_toolchains_kernel(kernel)) {
      const ptx::Rewritten rewritten = program.rewrite({program.batch_of(kernel), {}, {}});
      for (const ptx::Refusal& refusal : rewritten.refusals)
        batch_[refusal.symbol] = {Outlook::refused, refusal.reason};
      for (const ptx::Twin& twin : rewritten.twins) {
        batch_[twin.symbol] = twin.has_unchecked
                                  ? Verdict{Outlook::refused, "makes some accesses that cannot be checked"}
                                  : Verdict{program.has_lines() ? Outlook::checked : Outlook::without_lines};
      }
    }
    const auto found = batch_.find(kernel);
    return found != batch_.end() ? found->second : Verdict{Outlook::unexamined};
  }

  void set(const std::string& symbol, const Verdict& verdict) {
    if (binary::is_toolchains_kernel(symbol)) return;
    Verdict& known = verdicts[symbol];
    if (verdict.outlook > known.outlook) known = verdict;
  }

  unsigned capability_;
  binary::Deadline deadline_{rewriting_budget};
  std::map<std::string, Verdict> batch_;  // what has been rewritten of the present module
};

unsigned newest_architecture(const std::vector<std::unique_ptr<ElfFile>>& files) {
  unsigned newest = 0;
  for (const auto& file : files) {
    std::vector<Bytes> images = binary::finished_fat_binaries(*file);
    // The toolkit's own objects come last, and are for every GPU.
    const std::vector<Bytes> objects = binary::fat_binaries_in(binary::relocatable_code(*file));
    if (!objects.empty()) images.push_back(objects.front());
    for (const Bytes image : images) {
      for (const binary::FatEntry& entry : binary::entries_of(image)) newest = std::max(newest, entry.architecture);
    }
  }
  return newest;
}

void list_shortfalls(Checkup& checkup, const KernelSurvey& survey, int capability) {
  using enum KernelSurvey::Outlook;
  constexpr std::size_t most_lines = 12;
  std::map<std::tuple<KernelSurvey::Outlook, std::string, std::string>, std::vector<std::string>, std::greater<>>
      groups;
  for (const auto& [symbol, verdict] : survey.verdicts) {
    const std::string fix = verdict.outlook == without_ptx     ? how_to_get_ptx(symbol, capability)
                            : verdict.outlook == without_lines ? how_to_get_lines(symbol, capability)
                                                               : "";
    if (verdict.outlook != checked)
      groups[{verdict.outlook, verdict.reason, fix}].push_back(kernel_display_name(symbol));
  }
  std::size_t refusals = 0;
  for (const auto& [cause, names] : groups) {
    const auto& [outlook, reason, fix] = cause;
    const auto add = [&, &listed = names, &flags = fix](std::string_view topic, std::string_view why) {
      checkup.add(Checkup::Mark::limit, topic, fmt::format("{}: {}", some_of(listed, 4), why), flags);
    };
    if (outlook == without_ptx) add("unchecked", "no PTX for this GPU");
    if (outlook == refused && ++refusals <= most_lines) add("unchecked", (names.size() > 1 ? "each " : "it ") + reason);
    if (outlook == unexamined) add("not examined", "they have PTX, but doctor's time ran out");
    if (outlook == without_lines) add("no lines", "a finding will have only the launch's line");
  }
  if (refusals > most_lines) {
    checkup.add(Checkup::Mark::limit, "unchecked", "others, for " + counted(refusals - most_lines, "more reason"));
  }
}

}  // namespace

bool check_kernels(Checkup& checkup, const ProgramFacts& program, int capability) {
  using enum Checkup::Mark;
  std::vector<std::unique_ptr<ElfFile>> files;
  for (const std::string& path : program.gpu.kernel_files) {
    if (auto file = ElfFile::open(path)) files.push_back(std::move(file));
  }
  const int target = capability != 0 ? capability : static_cast<int>(newest_architecture(files));
  KernelSurvey survey(target);
  for (const auto& file : files) survey.add(*file);
  const std::size_t total = survey.verdicts.size();
  if (total == 0 && survey.errors.empty()) return true;

  const auto count_up_to = [&](KernelSurvey::Outlook worst) -> std::size_t {
    return std::ranges::count_if(survey.verdicts, [&](const auto& each) { return each.second.outlook <= worst; });
  };
  const std::size_t checked = count_up_to(KernelSurvey::Outlook::without_lines);
  checkup.heading("Inside kernels, with --deep=kernels");
  const std::string gpu =
      target == 0 ? ""
                  : fmt::format(" on sm_{}{}", target, capability != 0 ? "" : ", the newest that it was built for");
  if (total != 0)
    checkup.add(checked == total ? ok : limit, "kernels",
                fmt::format("{} of {} can be checked{}", checked, total, gpu));
  list_shortfalls(checkup, survey, target);
  if (!survey.errors.empty()) checkup.add(limit, "unchecked", "some PTX cannot be read: " + *survey.errors.begin());
  if (!program.gpu.static_libraries.empty()) {
    checkup.add(limit, "kernels", "the counts include those of " + some_of(program.gpu.static_libraries, 4));
  }
  return count_up_to(KernelSurvey::Outlook::unexamined) != 0;
}

}  // namespace cusleuth
