#include "core/symbols/device/module_ptx.hpp"

#include <dlfcn.h>
#include <sys/mman.h>

#include "tests/unit/binary/fixtures.hpp"

namespace {

using cusleuth::binary::ModulePtx;

struct Wrapper {
  std::uint32_t magic = 0x466243b1;
  std::uint32_t version = 1;
  const void* fat_binary = nullptr;
  const void* objects = nullptr;
};

ModulePtx module_at(const void* image) {
  ModulePtx module;
  module.add_image(image);
  return module;
}

// Such as "sm_90 sm_90" for two objects.
std::string targets_of(const ModulePtx& module, int capability) {
  std::string targets;
  for (const std::string& text : module.objects_for(capability)) {
    CHECK(text.find('\0') == std::string::npos);
    const std::size_t start = text.find(".target ") + 8;
    targets += (targets.empty() ? "" : " ") + text.substr(start, text.find_first_of(",\n", start) - start);
  }
  return targets;
}

}  // namespace

TEST_CASE("PTX counts only if the device would run what is made of it", "[nvcc]") {
  const auto [file, capability, target] = GENERATE(table<std::string, int, std::string>({
      {"twin_0.ptx", 90, "sm_90"},        {"twin_0.ptx.none", 90, "sm_90"},    {"twin_0.ptx.speed", 120, "sm_90"},
      {"twin_0.ptx.size", 90, "sm_90"},   {"twin_0.ptx.size", 86, ""},         {"twin_0.cubin", 90, ""},
      {"twin_0.cubin.size", 90, ""},      {"whole_oldest.cubin", 86, "sm_80"},  // with -lineinfo
      {"whole_oldest.cubin", 90, ""},     {"matched.fatbin", 90, "sm_90"},     {"matched.fatbin", 89, "sm_80"},
      {"matched.fatbin", 100, "sm_90"},   {"matched.fatbin", 75, ""},          {"older.fatbin", 86, "sm_80"},
      {"older.fatbin", 90, "sm_90"},      {"from_older.fatbin", 90, "sm_80"},  {"unmatched.fatbin", 90, ""},
      {"unmatched.fatbin", 100, "sm_80"}, {"specific.fatbin", 90, ""},
  }));
  CAPTURE(file, capability);
  std::string bytes = read_fixture(file);
  ModulePtx modules[3] = {module_at(bytes.data())};
  const Wrapper wrapper{.fat_binary = bytes.data()};
  modules[1].add_image(&wrapper);
  modules[2].add_bytes(bytes);
  std::ranges::fill(bytes, '\0');
  for (const ModulePtx& module : modules) CHECK(targets_of(module, capability) == target);
}

TEST_CASE("a linked image leads to its objects, for as long as its file is loaded", "[nvcc]") {
  void* library = dlopen(FIXTURES "/liblinked.so", RTLD_NOW);
  REQUIRE(library != nullptr);
  const Wrapper* wrapper = *static_cast<const Wrapper**>(dlsym(library, "registered_wrapper"));
  REQUIRE(wrapper->version == 2);
  // The second is as nvfortran has it.
  const ModulePtx modules[] = {module_at(wrapper), module_at(wrapper->fat_binary)};
  for (const ModulePtx& module : modules) {
    REQUIRE(targets_of(module, 90) == "sm_90 sm_90");
    CHECK_THAT(module.objects_for(90)[0] + module.objects_for(90)[1],
               Catch::Contains("second_object") && Catch::Contains("not_malloc"));
    CHECK(targets_of(module, 80).empty());
    CHECK_FALSE(module.lacks_ptx_for(90));
  }
  CHECK(targets_of(modules[0], 100) == "sm_90 sm_90");
  dlclose(library);
  REQUIRE(dlopen(FIXTURES "/liblinked.so", RTLD_NOW | RTLD_NOLOAD) == nullptr);
  for (const ModulePtx& module : modules) CHECK(targets_of(module, 90).empty());
}

TEST_CASE("only kernels can lack PTX", "[nvcc]") {
  const auto lacks_ptx = [](const char* file) { return module_at(read_fixture(file).data()).lacks_ptx_for(90); };
  CHECK(lacks_ptx("twin_0.cubin"));
  CHECK(lacks_ptx("unmatched.fatbin"));
  CHECK_FALSE(lacks_ptx("matched.fatbin"));
  CHECK_FALSE(lacks_ptx("no_kernels.fatbin"));
}

TEST_CASE("the linker's input may be a host file", "[nvcc]") {
  ModulePtx module;
  module.add_bytes(read_fixture("liblinked.so"));
  CHECK(targets_of(module, 90) == "sm_90 sm_90");
}

TEST_CASE("an image is read no further than it is mapped") {
  constexpr std::size_t page = 4096;
  auto* start = static_cast<char*>(mmap(nullptr, 2 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
  REQUIRE(mprotect(start + page, page, PROT_NONE) == 0);
  const auto at_the_end = [&](std::string_view bytes) {
    return module_at(std::memcpy(start + page - bytes.size(), bytes.data(), bytes.size()));
  };
  const std::string text = ".version 8.0\n.target sm_80\n";
  CHECK(targets_of(at_the_end(text + '\0'), 90) == "sm_80");
  CHECK(targets_of(at_the_end(text), 90).empty());
  const std::uint64_t header[8] = {0x100001ba55ed50, 1 << 20};
  CHECK(targets_of(at_the_end({reinterpret_cast<const char*>(header), sizeof header}), 90).empty());
  const Wrapper wild{.version = 2, .fat_binary = start + page, .objects = start + page};
  for (const void* image : {static_cast<const void*>(nullptr), static_cast<const void*>(&wild)}) {
    CHECK(targets_of(module_at(image), 90).empty());
  }
  munmap(start, 2 * page);
}
