#pragma once

#include <map>
#include <string>

#include "core/report/json_writer.hpp"

namespace cusleuth {

// Which of the user's launched kernels --deep=kernels has checked, for the summary and the totals. For the cold path.
class Coverage {
 public:
  // The last three are true for the first kernel of their kind, which gets a note. `reason` completes "it ...".
  void add_checked(const std::string& symbol);
  bool add_unchecked(const std::string& symbol, std::string name, std::string reason, std::string fix);
  bool add_without_lines(const std::string& symbol, std::string name, std::string fix);
  bool add_partly_watched(const std::string& symbol, std::string name, std::string reason);

  // Whether kernels went unchecked that no note has named.
  [[nodiscard]] bool has_news() const { return unchecked_ > 1 || partly_watched_.size() > 1; }

  [[nodiscard]] std::string summary_lines() const;
  [[nodiscard]] JsonObject members() const;

 private:
  struct Shortfall {
    std::string name;
    std::string reason;  // empty if it lacks only lines
    std::string fix;
  };

  std::map<std::string, Shortfall> kernels_;         // by symbol; with no name if it lacks nothing
  std::map<std::string, Shortfall> partly_watched_;  // for races between their threads
  std::size_t unchecked_ = 0;
  bool has_lacked_lines_ = false;
};

// The process's own. A forked child starts anew.
Coverage& coverage();
void forget_coverage();

}  // namespace cusleuth
