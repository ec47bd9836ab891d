// Each parser takes an input at its limit, and refuses one past it, within seconds even under the sanitizers.
#include <zstd.h>

#include <cstring>
#include <ctime>

#include "core/base/options/file_names.hpp"
#include "core/base/options/table.hpp"
#include "core/report/suppress/syntax.hpp"
#include "core/rewriter/rewriter.hpp"
#include "core/state/records/format.hpp"
#include "core/symbols/device/cubin_image.hpp"
#include "core/symbols/device/device_code.hpp"
#include "core/symbols/device/heap_search.hpp"
#include "core/symbols/stack/elf_file.hpp"
#include "core/symbols/stack/mangling.hpp"
#include "tests/fuzz/targets/fuzzing.hpp"
#include "tools/report/parse.hpp"

using namespace cusleuth;

namespace {

std::string repeated(std::string_view text, std::size_t count) {
  std::string all;
  while (count-- > 0) all += text;
  return all;
}

template <typename T>
std::string bytes_of(const T& value) {
  return {reinterpret_cast<const char*>(&value), sizeof value};
}

void options() {
  constexpr std::size_t longest_variable = 128 << 10;
  Options parsed;
  for (const Option& option : option_table()) {
    const auto complaint = set_option(parsed, option, "--name", std::string(longest_variable, '9'));
    MUST(!complaint || complaint->starts_with("--name takes "));
    MUST(complaint || option.choices().empty() || option.name == "trace");
  }
  MUST(parsed.error_exitcode == 0);
  MUST(!expand_name(repeated("%q{", longest_variable / 3)).is_patterned);
}

void suppressions() {
  const auto cause = [](const std::string& text) {
    const ParsedSuppressions parsed = parse_suppressions(text);
    return parsed.bad_lines.empty() ? "" : parsed.bad_lines.front().cause;
  };
  MUST(cause(std::string(max_suppression_file_bytes, '\n')).empty());
  MUST(cause(std::string(max_suppression_file_bytes + 1, '\n')) == "it is larger than 1048576 bytes");
  MUST(cause(std::string(max_suppression_line_bytes, '*')).empty());
  MUST(cause(std::string(max_suppression_line_bytes + 1, '*')) == "it is longer than 4096 bytes");
  // Each of these is compared with every rule, to suggest the nearest.
  MUST(cause(repeated(std::string(4095, 'x') + "\n", 256)).find("is no rule") != std::string::npos);
}

void logs() {
  using namespace merging;  // NOLINT(google-build-using-namespace)
  const auto flaw_with = [](const std::string& member) -> std::optional<Flaw> {
    std::vector<LogRecord> records;
    Splitter splitter([&](const Fragment& fragment) { records.push_back(parse_record(fragment)); });
    splitter.add(R"({"schema":1,"rule":"leak","severity":"note","x":)" + member + "}");
    splitter.finish();
    MUST(records.size() == 1);
    const Flaw* flaw = std::get_if<Flaw>(records.data());
    return flaw != nullptr ? std::optional(*flaw) : std::nullopt;
  };
  const auto nested = [](std::size_t depth) { return std::string(depth, '[') + std::string(depth, ']'); };
  MUST(!flaw_with(nested(max_depth - 1)));
  MUST(flaw_with(nested(max_depth)) == Flaw::too_deep);
  MUST(flaw_with(nested(1 << 20)) == Flaw::too_deep);
  MUST(!flaw_with('"' + std::string(max_record_bytes - 100, 'x') + '"'));
  MUST(flaw_with('"' + std::string(max_record_bytes, 'x') + '"') == Flaw::too_long);
}

// Each parameter is a template of the one before it, twice.
std::string doubling_symbol(int doublings) {
  std::string symbol = "_Z1f1AIiiE";
  for (const char last : std::string_view("0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ").substr(0, doublings)) {
    symbol += {'S', '_', 'I', 'S', last, '_', 'S', last, '_', 'E'};
  }
  return symbol;
}

void symbols() {
  const auto pointers = [](std::size_t bytes) { return "_Z1f" + std::string(bytes - 5, 'P') + "i"; };
  MUST(demangle(pointers(500)) == "f(int" + std::string(495, '*') + ")");
  MUST(demangle("_Z1f" + std::string(max_symbol_bytes - 4, 'i')));
  MUST(!demangle("_Z1f" + std::string(max_symbol_bytes - 3, 'i')));
  MUST(decode_symbol(pointers(1 << 20)).text.size() == max_name_bytes);
  MUST(kernel_display_name(pointers(1 << 20)).ends_with("PPP..."));
  MUST(kernel_display_name(doubling_symbol(10)) == "f");
  MUST(kernel_display_name(doubling_symbol(36)) == doubling_symbol(36));
}

constexpr std::string_view heap_user = ".version 8.0\n.target sm_80\n.entry k() { call malloc; }\n";

bool uses_heap(std::string_view bytes) {
  const binary::ScanRange range{bytes, binary::ScanRange::Holds::anything};
  return binary::ranges_use_heap({&range, 1}, binary::Deadline(std::chrono::hours(1)));
}

// A fat binary of PTX that zstd has packed.
std::string fat_binary(const std::string& ptx, std::uint64_t claimed_bytes) {
  std::string packed(ZSTD_compressBound(ptx.size()), '\0');
  packed.resize(ZSTD_compress(packed.data(), packed.size(), ptx.data(), ptx.size(), 1));
  const std::uint64_t size = packed.size();
  const std::uint64_t headers[] = {0x0010'0001'ba55ed50, 64 + size, 64UL << 32 | 1, size, size, 0, 0, 0x8000, 0,
                                   claimed_bytes};
  return bytes_of(headers) + packed;
}

void gpu_code() {
  const std::string padded = std::string(heap_user) + std::string(1 << 20, ' ');
  MUST(uses_heap(fat_binary(padded, padded.size())));
  MUST(uses_heap(fat_binary(padded, 256 << 20)));
  MUST(!uses_heap(fat_binary(padded, (256 << 20) + 1)));
  MUST(!uses_heap(fat_binary(padded, UINT64_MAX)));
  // It unpacks to more than it claims.
  MUST(!uses_heap(fat_binary(padded, 1000)));
  MUST(uses_heap(std::string(heap_user) + std::string(1 << 20, '{') + std::string(1 << 20, '(')));
}

void ptx_text() {
  const std::string heading = ".version 8.0\n.target sm_80\n";
  const auto refusal = [&](const std::string& body) {
    const ptx::Rewritten rewritten = ptx::Program({heading + ".entry k() {" + body + "}"}).rewrite({{"k"}, {}, {}});
    return rewritten.refusals.empty() ? "" : rewritten.refusals.front().reason;
  };
  const auto nested = [](std::size_t depth) { return std::string(depth, '{') + std::string(depth, '}'); };
  MUST(refusal(nested(64)).empty());
  MUST(refusal(nested(65)).ends_with("nested more than 64 deep"));
  MUST(refusal("mov" + repeated(" 1", 1 << 17) + ";").ends_with("a statement has no end"));
  MUST(refusal(repeated("{}", (1 << 20) + 1)).ends_with("over 1,048,576 statements"));
  MUST(ptx::Program({heading + ".global .b8 x[1048576][1048576];"}).error().empty());
  MUST(ptx::Program({heading + ".global .b16 x[1048576][1048576];"}).error().ends_with("larger than 1 TiB"));
  MUST(ptx::Program({std::string(ptx::Program::most_bytes, ' '), " "}).error() == "it is larger than 256 MiB");
}

// Every section is a table of this type, and all lie over the same bytes, which are the section headers.
std::string overlapping_tables(Elf64_Half machine, Elf64_Word type, Elf64_Half count) {
  Elf64_Ehdr header{.e_machine = machine, .e_shoff = sizeof(Elf64_Ehdr), .e_shnum = count};
  std::memcpy(header.e_ident, ELFMAG "\2", SELFMAG + 1);
  const Elf64_Shdr table{.sh_type = type, .sh_offset = header.e_shoff, .sh_size = count * sizeof(Elf64_Shdr)};
  return bytes_of(header) + repeated(bytes_of(table), count);
}

void cubins() {
  MUST(binary::CubinImage(overlapping_tables(EM_CUDA, SHT_RELA, 1)).sections().size() == 1);
  MUST(binary::CubinImage(overlapping_tables(EM_CUDA, SHT_RELA, 60000)).sections().empty());
}

void elf_files() {
  MUST(ElfFile::open(file_with(overlapping_tables(EM_X86_64, SHT_NOTE, 1)))->sections().size() == 1);
  MUST(ElfFile::open(file_with(overlapping_tables(EM_X86_64, SHT_NOTE, 60000)))->sections().empty());
  for (const Elf64_Word type : {SHT_SYMTAB, SHT_DYNSYM}) {
    const std::string bytes = overlapping_tables(EM_X86_64, type, 60000);
    std::size_t symbols = 0;
    ElfImage(bytes).for_each_symbol(type, [&](const Elf64_Sym& /*symbol*/, auto /*name*/) { ++symbols; });
    MUST(symbols == 60000 * sizeof(Elf64_Shdr) / sizeof(Elf64_Sym));
  }
}

void record_files() {
  using records::Decoder;
  const auto stop_of = [](const records::Encoder& encoder, std::size_t entries) {
    Decoder decoder([&](std::uint64_t offset, std::size_t count) { return encoder.bytes.substr(offset, count); });
    while (decoder.next()) --entries;
    MUST(entries == 0);
    return decoder.stop();
  };
  const std::string long_text(2 * records::most_text_bytes, 'x');
  records::Encoder places({long_text});
  for (std::size_t i = 0; i < records::most_places; ++i) places.add(records::Place{.name = long_text});
  places.add(records::Entry{.place = records::most_places - 1});
  MUST(stop_of(places, 1) == Decoder::Stop::cut);
  places.add(records::Place{});
  MUST(stop_of(places, 1) == Decoder::Stop::damaged);

  // The largest frame: as many arrays as can be, with every word of every part set, and changed.
  const auto fingerprint = [](unsigned char byte) {
    fingerprints::Fingerprint filled{
        std::vector<fingerprints::Part>(fingerprints::most_parts * fingerprints::most_lenses)};
    for (fingerprints::Part& part : filled.parts) {
      std::memset(static_cast<void*>(&part.all), byte, sizeof part.all);
      std::memset(static_cast<void*>(&part.written), byte + 1, sizeof part.written);
    }
    return std::make_shared<const fingerprints::Fingerprint>(filled);
  };
  records::Entry entry{records::Entry::Kind::settling};
  for (std::uint32_t i = 0; i < records::most_sightings; ++i) {
    entry.sightings.push_back({.array = i,
                               .name = long_text,
                               .shape = {records::most_array_bytes, fingerprints::Content::unknown_words},
                               .before = fingerprint(1),
                               .after = fingerprint(3)});
  }
  records::Encoder arrays({});
  arrays.add(entry);
  MUST(stop_of(arrays, 1) == Decoder::Stop::cut);
  entry.sightings.front().shape.bytes += 256;
  records::Encoder larger = arrays;
  larger.add(entry);
  MUST(stop_of(larger, 1) == Decoder::Stop::damaged);
  arrays.bytes += bytes_of(records::FrameHead{records::most_frame_bytes + 1, 0});
  MUST(stop_of(arrays, 1) == Decoder::Stop::damaged);
}

void run(const char* name, void (*check)()) {
  const std::clock_t start = std::clock();
  check();
  const double seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
  std::printf("limits of %s: %.2f s\n", name, seconds);
  std::fflush(stdout);
  MUST(seconds < 30);
}

}  // namespace

int main() {
  run("options", options);
  run("suppressions", suppressions);
  run("logs", logs);
  run("symbols", symbols);
  run("GPU code", gpu_code);
  run("PTX", ptx_text);
  run("cubins", cubins);
  run("ELF files", elf_files);
  run("records", record_files);
}
