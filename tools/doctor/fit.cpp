#include "tools/doctor/fit.hpp"

#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <set>

#include "core/base/known_libraries.hpp"
#include "core/base/paths.hpp"
#include "core/base/text.hpp"
#include "core/checks/start/no_gpu.hpp"

namespace cusleuth {
namespace {

// A program may have other code for what one GPU cannot run, or use another GPU.
void check_file(Checkup& checkup, const ElfFile& file, const std::vector<starting::Gpu>& gpus, bool is_users) {
  std::vector<starting::Words> complaints;
  std::set<unsigned> capabilities;
  bool can_work = false;
  for (const starting::Gpu& gpu : gpus) {
    if (!capabilities.insert(gpu.capability).second) continue;
    const std::optional<starting::Misfit> misfit = starting::misfit_in_file(file, gpu);
    const bool is_whole = misfit && misfit->is_whole;
    can_work |= !is_whole;
    if (is_whole || (misfit && is_users && !misfit->kernels.empty())) complaints.push_back(words_for(*misfit, gpu));
  }
  for (const starting::Words& words : complaints) {
    checkup.add(can_work ? Checkup::Mark::limit : Checkup::Mark::broken, "architecture",
                words.detail.empty() ? words.message : fmt::format("{}; {}", words.message, words.detail), words.fix);
  }
}

// With its plug-in, libgomp takes the GPU for OpenACC whatever the program holds.
bool ends_without_code(const ProgramFacts& program) {
  const char* type = std::getenv("ACC_DEVICE_TYPE");
  if (!program.gpu.uses_openacc || (type != nullptr && lower_case(type) == "host")) return false;
  return starting::is_gpu_in_reach() && std::ranges::any_of(program.libraries, [](const std::string& path) {
           const auto plug_in = std::filesystem::path(path).replace_filename("libgomp-plugin-nvptx.so.1");
           return soname_stem(path) == "libgomp" && access(plug_in.c_str(), R_OK) == 0;
         });
}

}  // namespace

void check_fit(Checkup& checkup, const ProgramFacts& program, const std::vector<starting::Gpu>& gpus) {
  if (gpus.empty()) return;
  for (const std::string& path : program.gpu.kernel_files) {
    if (const auto file = ElfFile::open(path)) check_file(checkup, *file, gpus, true);
  }
  for (const std::string& path : program.libraries) {
    const auto file = library_named(path).owner == Owner::math ? ElfFile::open(real_path(path)) : nullptr;
    if (file) check_file(checkup, *file, gpus, false);
  }
  if (program.gpu.host_only_files.empty()) return;
  checkup.add(
      ends_without_code(program) ? Checkup::Mark::broken : Checkup::Mark::limit, "architecture",
      fmt::format("{}: no GPU code, so the regions can run only on the host", some_of(program.gpu.host_only_files, 4)),
      starting::gcc_offload_flag);
}

}  // namespace cusleuth
