#include "tests/unit/rewriter/launch.hpp"

#include <algorithm>

#include "tests/unit/catch.hpp"

namespace cusleuth::test {
namespace {

constexpr std::size_t page_bytes = std::size_t{2} << 20;
constexpr std::size_t arrays_start = 4096;
constexpr std::size_t own_start = page_bytes / 2;
constexpr std::uint32_t row_count = 1024;
constexpr std::uint32_t hash_bits = 10;

// The device's only page.
char* page() {
  static char* const bytes = static_cast<char*>(std::aligned_alloc(page_bytes, page_bytes));
  return bytes;
}

std::uint64_t page_address() { return reinterpret_cast<std::uint64_t>(page()); }

char* reach(std::uint64_t address) {
  return address - page_address() < page_bytes ? page() + (address - page_address()) : nullptr;
}

}  // namespace

std::string object_with(const std::string& body, const std::string& declarations, int architecture) {
  return ".version 8.0\n.target sm_" + std::to_string(architecture) + "\n.address_size 64\n" + declarations + R"(
.visible .entry k(.param .u64 a, .param .u64 b, .param .u64 c) {
.reg .b64 %a, %b, %c, %i, %x<9>;
.reg .b32 %r<9>;
.reg .f32 %f<9>;
.reg .pred %p<4>;
ld.param.u64 %a, [a];
ld.param.u64 %b, [b];
ld.param.u64 %c, [c];
mov.u32 %r0, %ctaid.x;
mov.u32 %r1, %ntid.x;
mov.u32 %r2, %tid.x;
mad.lo.u32 %r0, %r0, %r1, %r2;
cvt.u64.u32 %i, %r0;
)" + body +
         "\nret;\n}\n";
}

Launch::Launch(const std::string& object, bool has_hashes) : has_hashes_(has_hashes), used_(own_start) {
  const ptx::Program program({object});
  CAPTURE(program.error());
  REQUIRE(program.error().empty());
  rewritten = program.rewrite({{"k"}, {}, {}});
  REQUIRE(rewritten.twins.size() == 1);
  std::memset(page(), 0, page_bytes);
}

std::uint64_t Launch::array(std::size_t bytes) {
  const std::uint64_t start = arrays_.empty() ? page_address() + arrays_start : arrays_.back().end;
  arrays_.push_back({start, start + bytes});
  return start;
}

std::uint64_t Launch::take(std::size_t bytes) {
  REQUIRE(used_ + bytes <= page_bytes);
  return page_address() + std::exchange(used_, (used_ + bytes + 63) / 64 * 64);
}

ptx::Bounds Launch::bounds_of(std::uint64_t root) const {
  const auto found = std::ranges::find_if(arrays_, [&](const ptx::Bounds& each) { return root < each.end; });
  return found == arrays_.end() ? ptx::Bounds{} : *found;
}

ptx::TableAddresses Launch::make_table() {
  const std::uint64_t table = take(sizeof(ptx::TableHeader) + (sizeof(ptx::Bounds) << hash_bits));
  const std::uint64_t entries = take((arrays_.size() + 1) * sizeof(ptx::TableEntry));
  at<ptx::TableHeader>(table) = {static_cast<std::uint32_t>(arrays_.size() + 1), 0, entries, {0, INT64_MAX}};
  ptx::TableEntry* entry = &at<ptx::TableEntry>(entries);
  for (const ptx::Bounds& bounds : arrays_) {
    entry->bounds = bounds;
    (++entry)->from = bounds.end;
    if (has_hashes_)
      (&at<ptx::Bounds>(table + sizeof(ptx::TableHeader)))[ptx::start_hash(bounds.start, 32 - hash_bits)] = bounds;
  }
  return {table, table + sizeof(ptx::TableHeader), 32 - hash_bits};
}

sim::ptx::Fault Launch::run(std::vector<std::uint64_t> arguments, std::uint32_t blocks, std::uint32_t threads) {
  const ptx::Twin& twin = rewritten.twins.front();
  own.records = take(sizeof(ptx::RecordsHeader) + twin.groups.size() * sizeof(ptx::Record));
  at<ptx::RecordsHeader>(own.records).posts = take(sizeof(ptx::PostsHeader) + twin.groups.size() * sizeof(ptx::Post));
  if (twin.needs_table) own.table = make_table();
  own.rows = {row_count - 1, static_cast<std::uint32_t>(twin.roots.size() * sizeof(ptx::Ranges))};
  own.ranges = take(std::size_t{row_count} * own.rows.bytes);
  arguments.resize(3 + sizeof own / sizeof arguments[0]);
  std::memcpy(&arguments[3], &own, sizeof own);
  for (const ptx::ParameterWord& word : twin.bounded_words) {
    const ptx::Bounds bounds = bounds_of(arguments[word.parameter]);
    arguments.insert(arguments.end(), {bounds.start, bounds.end});
  }

  const sim::ptx::Program program({rewritten.text});
  CAPTURE(program.error);
  REQUIRE(program.error.empty());
  std::vector<std::uint64_t> addresses;
  for (const sim::ptx::Variable& variable : program.variables) {
    if (addresses.emplace_back(variable.space == sim::ptx::Space::shared ? 0 : take(variable.bytes)) == 0) continue;
    char* bytes = &at<char>(addresses.back());
    std::ranges::copy(variable.initial, bytes);
    if (variable.name == ptx::variables_symbol)
      std::memcpy(bytes, variables.data(), variables.size() * sizeof variables[0]);
  }
  const sim::ptx::Device device{reach, nullptr, nullptr, std::uint64_t{1} << 60};
  const auto kernel = std::ranges::find_if(program.functions, &sim::ptx::Function::is_kernel);
  const std::span bytes(reinterpret_cast<const char*>(arguments.data()), arguments.size() * sizeof arguments[0]);
  return sim::ptx::run(
      {program, *kernel, device, addresses, bytes, {blocks, 1, 1}, {threads, 1, 1}, dynamic_shared, false});
}

std::vector<Launch::Stray> Launch::strays() {
  const ptx::Twin& twin = rewritten.twins.front();
  const std::uint64_t posts = at<ptx::RecordsHeader>(own.records).posts;
  std::vector<Stray> found;
  for (std::size_t group = 0; group < twin.groups.size(); ++group) {
    const ptx::Post& post = (&at<ptx::Post>(posts + sizeof(ptx::PostsHeader)))[group];
    const ptx::Record& record = (&at<ptx::Record>(own.records + sizeof(ptx::RecordsHeader)))[group];
    if (post.is_filled != 0) found.push_back({twin.groups[group], twin.roots[twin.groups[group].root], post, record});
  }
  REQUIRE(at<ptx::PostsHeader>(posts).has_strays == (found.empty() ? 0 : 1));
  return found;
}

std::optional<Launch::Bytes> Launch::touched(std::uint64_t array, bool writes) {
  std::optional<Bytes> hull;
  for (const ptx::Ranges& both :
       std::span(&at<ptx::Ranges>(own.ranges), row_count * rewritten.twins.front().roots.size())) {
    const ptx::Range& range = writes ? both.written : both.read;
    if (range.end == 0 || bounds_of(~range.inverted_start).start != array) continue;
    const Bytes bytes{~range.inverted_start - array, range.end - array};
    hull = {std::min(hull.value_or(bytes).first, bytes.first), std::max(hull.value_or(bytes).second, bytes.second)};
  }
  return hull;
}

}  // namespace cusleuth::test
