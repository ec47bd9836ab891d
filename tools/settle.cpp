#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <filesystem>

#include "core/base/options/file_names.hpp"
#include "core/report/log_file.hpp"
#include "core/report/suppress/suppressions.hpp"
#include "core/state/records/files.hpp"
#include "core/state/records/turns.hpp"
#include "tools/complain.hpp"
#include "tools/flags.hpp"

namespace cusleuth {
namespace {

[[noreturn]] void refuse_log(const Option& option, std::string_view value, std::string_view cause) {
  refuse(fmt::format("--{}: cannot write to {}: {}", option.name, value, cause));
}

// The rest of the name is for each process to fill in. Making the folder now leaves it there after a clean run too.
void settle_fixed_folder(const Option& option, std::string_view value, const ExpandedName& name) {
  if (name.fixed_folder.empty()) return;
  std::error_code error;
  std::filesystem::create_directories(name.fixed_folder, error);
  if (error) refuse_log(option, value, error.message());
  // Below a folder that only an administrator can write to, there may be one for each host or user.
  const bool holds_the_log = name.path.find('/', name.fixed_folder.size()) == std::string::npos;
  if (holds_the_log && access(name.fixed_folder.c_str(), W_OK | X_OK) != 0) {
    refuse_log(option, value, std::strerror(errno));
  }
}

// Better to learn now than after a week's run that the findings have nowhere to go.
std::string settled_log(const Option& option, std::string_view value) {
  std::string absolute = absolute_name(value);
  const ExpandedName name = expand_name(absolute);
  const std::string objection = objection_to_links(name.path);
  if (!objection.empty()) refuse_log(option, value, objection);
  std::error_code error;
  const std::filesystem::path file = name.path;
  if (std::filesystem::is_directory(file, error) || value.ends_with('/')) {
    refuse(fmt::format("--{}: {} is a directory; name a file, such as {}", option.name, value,
                       (std::filesystem::path(value) / "%r.").string() + (option.name == "json"  ? "jsonl"
                                                                          : option.name == "log" ? "txt"
                                                                                                 : "record")));
  }
  if (name.is_patterned) {
    settle_fixed_folder(option, value, name);
  } else if (access(file.c_str(), W_OK) != 0 &&
             (errno != ENOENT || access(file.parent_path().c_str(), W_OK | X_OK) != 0)) {
    refuse_log(option, value, std::strerror(errno));
  }
  return absolute;
}

std::string settled_suppressions(std::string_view value) {
  Suppressions all;
  std::vector<std::string> names = split_names(value);
  for (std::string& name : names) {
    name = absolute_name(name);
    const ExpandedName expanded = expand_name(name);
    // A patterned name may be meant for the ranks that the program is about to start.
    if (!expanded.is_patterned || access(expanded.path.c_str(), F_OK) == 0) all.read(expanded.path);
  }
  for (const std::string& complaint : all.complaints()) complain(complaint);
  if (!all.complaints().empty()) std::exit(2);
  return join_names(names);
}

// A name with a sequence in it may be meant for the ranks that the program is about to start.
std::string settled_reference(std::string_view value) {
  std::string absolute = absolute_name(value);
  const std::string path = records::path_for(absolute);
  const bool may_be_others = expand_name(absolute).is_patterned && access(path.c_str(), F_OK) != 0;
  if (const std::string objection = may_be_others ? "" : records::objection_to_reading(path); !objection.empty())
    refuse("--against: " + objection);
  return absolute;
}

std::string path_in(const char* variable) {
  const char* value = std::getenv(variable);
  return value == nullptr || *value == 0 ? "" : records::path_for(absolute_name(value));
}

}  // namespace

void settle_files() {
  for (const Option& option : option_table()) {
    const std::string variable = option.variable();
    const char* value = std::getenv(variable.c_str());
    if (value == nullptr || *value == 0) continue;
    if (option.is_file()) {
      const std::string name = option.name == "against" ? settled_reference(value) : settled_log(option, value);
      setenv(variable.c_str(), name.c_str(), 1);
    }
    if (option.is_file_list()) setenv(variable.c_str(), settled_suppressions(value).c_str(), 1);
  }
  const std::string record = path_in("CUSLEUTH_RECORD");
  if (const std::string objection =
          record.empty() ? "" : records::objection_to_replacing(record, path_in("CUSLEUTH_AGAINST"));
      !objection.empty()) {
    refuse("--record: " + objection);
  }
  if (!record.empty() || !path_in("CUSLEUTH_AGAINST").empty()) records::begin_job();
}

void empty_old_record() {
  const std::string record = path_in("CUSLEUTH_RECORD");
  if (access(record.c_str(), F_OK) == 0) records::claim_record(record, path_in("CUSLEUTH_AGAINST"));
}

}  // namespace cusleuth
