#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "core/symbols/device/fat_binary.hpp"
#include "core/symbols/stack/elf_file.hpp"

// Whether a GPU and its driver can run some code, and what to say if not. It serves a run and `cusleuth doctor` alike.
namespace cusleuth::starting {

struct Gpu {
  int number = 0;
  std::string name;
  unsigned capability = 0;  // 90 for sm_90
  int driver_version = 0;   // 13000 for CUDA 13.0
};

enum class Toolchain : std::uint8_t { nvcc, nvhpc, gcc, clang, llvm_openmp };

// The modules of one file or image that cannot run.
struct Misfit {
  struct Target {
    unsigned architecture;
    binary::FatEntry::Reach reach;

    auto operator<=>(const Target&) const = default;  // NOLINT(modernize-use-nullptr): misreads <=>
  };

  std::string holder{};        // a file's name, or words for an image
  std::string_view library{};  // the title of a vendor's, which the user cannot rebuild
  Toolchain toolchain = Toolchain::nvcc;
  std::set<Target> machine_code{};
  std::set<Target> ptx{};
  unsigned ptx_version = 0;  // 87 for 8.7, if a newer driver could compile it for this GPU
  std::vector<std::string> kernels{};
  bool is_whole = true;  // no kernel of the holder's can run
};

// A module without kernels counts only if there is no other misfit, and then never as the whole. Of those that cannot
// run, at most 64 are unpacked.
std::optional<Misfit> misfit_in_file(const ElfFile& file, const Gpu& gpu);

// For PTX, a cubin or a fat binary. `file` holds the image, and may be null.
std::optional<Misfit> misfit_in_image(binary::Bytes image, const ElfFile* file, const Gpu& gpu);

struct Words {
  std::string message;
  std::string detail{};
  std::string fix{};
};

Words words_for(const Misfit& misfit, const Gpu& gpu);

// For code that the driver has refused, and that could not be found.
Words words_for_unknown_code(const Gpu& gpu, bool is_ptx_too_new);

inline constexpr const char* gcc_offload_flag =
    "compile and link with -foffload=nvptx-none, which needs GCC's offload compiler for nvptx";

// "CUDA 13.0"
std::string cuda_release(int version);

// A lower bound for the major version of the runtime that is linked into the file, or zero if it has none.
int static_runtime_major(const ElfImage& file);

}  // namespace cusleuth::starting
