#pragma once

#include <chrono>
#include <map>
#include <memory>
#include <unordered_map>

#include "core/rewriter/rewriter.hpp"
#include "core/state/vendor/launch_queries.hpp"
#include "core/state/vendor/module_calls.hpp"

namespace cusleuth::twins {

struct LoadedTwin {
  ptx::Twin twin;
  Word function = 0;
  bool has_lines = false;
  std::vector<Run> variables;  // for each root that is one
};

// The twin for a launch, or why there is none.
struct Choice {
  enum class Obstacle : std::uint8_t { none, not_users, no_ptx, refused, launch_will_fail };

  std::shared_ptr<const LoadedTwin> twin;
  Obstacle obstacle = Obstacle::none;
  std::string reason{};  // for a refusal. It completes "it ..."
  bool is_lasting = true;
};

struct LaunchShape {
  std::uint64_t blocks = 0;
  std::uint32_t threads = 0;  // in each
  std::uint32_t shared_bytes = 0;
  bool is_cooperative = false;
  bool is_watched = false;  // if a twin for that cannot be had, a plain one is given

  bool operator==(const LaunchShape&) const = default;
};

// Compiles and loads the twins of one context, which must be current. It is for one thread at a time.
class Loader {
 public:
  // `may_load` is asked before a module is loaded, since the driver may wait for all running kernels to do that.
  Loader(Word context, bool (*may_load)(Word context)) : context_(context), may_load_(may_load) {}

  // A twin that can be launched in this shape, just as the function can.
  Choice choose(Word function, const Kernel& kernel, LaunchShape shape);

  // For a module or library of the program's that is about to be unloaded.
  void unload(Word handle);

  // How long all loaders have taken so far.
  static std::chrono::steady_clock::duration time_spent();

  // Whether any twin that was launched so far has a NaN as a constant.
  static bool has_met_markers();

 private:
  // The twins of one of the program's modules.
  struct Module {
    Word library = 0;
    std::shared_ptr<const ptx::Program> program;
    std::vector<Word> loaded;
    std::map<std::tuple<std::string, std::uint32_t, std::uint32_t, bool>, Choice>
        choices;  // by kernel, occupancy and watching
  };

  Choice twin_of(const driver::Origin& origin, const Kernel& kernel, const ptx::Occupancy& occupancy, bool is_watched);
  Choice choose_as_asked(Word function, const Kernel& kernel, const LaunchShape& shape);
  static bool load(Word original, Module& module, const ptx::Request& request);

  Word context_;
  bool (*may_load_)(Word);
  std::unordered_map<Word, Module> modules_;
};

}  // namespace cusleuth::twins
