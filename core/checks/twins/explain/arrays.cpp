#include "core/checks/twins/explain/arrays.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/prefixes.hpp"
#include "core/checks/kernels/remedies.hpp"
#include "core/checks/twins/explain/parameters.hpp"
#include "core/checks/wording/mappings.hpp"
#include "core/checks/wording/pieces.hpp"
#include "core/report/counted.hpp"
#include "core/report/frames.hpp"
#include "core/state/present_table.hpp"
#include "core/symbols/stack/object_files.hpp"
#include "core/symbols/stack/regular_file.hpp"
#include "core/symbols/variables/mentions.hpp"

namespace cusleuth {
namespace {

using variables::Naming;
using variables::Variable;
using Relation = Variable::Relation;

bool is_component(const Variable& variable) { return variable.name.find_first_of("%.>") != std::string::npos; }

// "tile" for "product<16>(float*)::tile"
std::string unqualified(const std::string& name) {
  const std::size_t at = name.rfind("::");
  return at == std::string::npos ? name : name.substr(at + 2);
}

// `shift` leads from the variable's addresses to the kernel's.
std::optional<ArrayShape> shape_of(const Variable& variable, std::uintptr_t shift) {
  if (variable.type.bytes == 0) return std::nullopt;
  ArrayShape shape{variable.name, variable.is_fortran, variable.start + shift, variable.type.bytes};
  if (variable.relation == Relation::holds) return variable.is_fortran ? std::nullopt : std::optional(shape);
  const auto& extents = variable.extents;
  if (variable.lower_bounds.empty() || std::count(extents.begin(), extents.end() - 1, 0) != 0) return std::nullopt;
  shape.lower_bounds = variable.lower_bounds;
  shape.extents = extents;
  return shape;
}

// Whether a fault at either end of the range is one of this variable's. It is not if the variable is the first of
// several in a structure or a common block. A dummy argument may be a slice of the array.
bool spans(const Variable& variable, const Region& range, std::uintptr_t root) {
  if (variable.relation == Relation::holds) return true;
  if (variable.start <= range.start && (!variable.bytes || variable.start + *variable.bytes >= range.end()))
    return true;
  return variable.relation != Relation::owns && !is_component(variable) && !variable.is_scalar() &&
         variable.start == root;
}

// Takes the name from the variable, and the shape from it or else from the one behind it.
void adopt(AccessedArray& array, Naming naming, std::uintptr_t shift) {
  const Variable* shaped = &naming.nearest;
  array.shape = shape_of(*shaped, shift);
  if (naming.behind && (!array.shape || (array.shape->count() == 0 && naming.nearest.relation == Relation::holds))) {
    if (auto shape = shape_of(*naming.behind, shift); shape && shape->count() != 0) {
      array.shape = std::move(shape);
      shaped = &*naming.behind;
    }
  }
  array.name = shaped->name;
  if (array.shape && array.shape->count() != 0) array.declaration = shaped->declaration;
  array.naming = std::move(naming);
}

// Fortran compilers end its symbol with an underscore.
bool is_common_block(const HostExtent& block) {
  const LoadedObject* object = block.storage == Storage::variable ? object_at(block.start) : nullptr;
  if (object == nullptr) return false;
  const auto symbol = ObjectFiles::of(*object).symbol_at(block.start - object->bias, STT_OBJECT);
  return symbol && symbol->name.ends_with('_');
}

// A dummy argument may claim more than there is, so its own size counts last.
std::optional<Region> host_array_behind(const AccessedArray& array, const HostExtent& block) {
  const Variable* variable = array.naming ? &array.naming->fullest() : nullptr;
  const bool has_size = variable != nullptr && variable->relation != Relation::holds && variable->bytes;
  const bool has_block = block.bytes != 0 && block.is_exact && !is_common_block(block);
  if (has_size && (variable->relation == Relation::owns || !has_block)) {
    return Region{variable->start, variable->bytes.value_or(0)};
  }
  return has_block ? std::optional(Region{block.start, block.bytes}) : std::nullopt;
}

// The optimiser often loses a dummy argument's last extent. The array's memory gives it.
void complete_shape(AccessedArray& array) {
  const Region whole = array.on_host.value_or(array.bounds);
  if (!array.shape || array.shape->count() != 0 || array.shape->extents.size() < 2) return;
  ArrayShape shape = *array.shape;
  shape.extents.back() = 1;
  const std::uint64_t slice = shape.count() * shape.element_bytes;
  if (!whole.contains(shape.start) || (whole.end() - shape.start) % slice != 0) return;
  array.shape->extents.back() = static_cast<std::int64_t>((whole.end() - shape.start) / slice);
}

std::string noun_of(const Region& bounds) {
  const std::string given = quoted_name(bounds);
  if (bounds.kind == Kind::piece) return given.empty() ? "a pool's piece" : "the pool's piece" + given;
  if (bounds.kind != Kind::mapping) return given.empty() ? "an allocation" : "the allocation" + given;
  return "a mapped array";
}

AccessedArray shared_array_of(const BadAccess& access) {
  AccessedArray array;
  array.bounds = access.violation.place.region.value_or(Region{});
  array.noun = "the block's shared memory";
  if (access.source->variable.empty() || access.source->variable_bytes == 0) return array;
  array.name = unqualified(readable_name(access.source->variable));
  array.noun = "the shared variable " + array.name;
  return array;
}

// The source up to the end of the frame's line.
std::string source_up_to(const Frame& frame) {
  constexpr std::size_t most_bytes = 16 << 20;
  if (!source_line(frame)) return "";
  std::string text = RegularFile(frame.file).read(most_bytes).value_or("");
  std::size_t end = 0;
  for (int line = 0; line < frame.line && end != std::string::npos; ++line)
    end = text.find('\n', line == 0 ? 0 : end + 1);
  return text.substr(0, end);
}

}  // namespace

std::string AccessedArray::noun_and_size() const {
  return noun + (noun.starts_with("the ") ? ", which has " : " of ") + counted(bounds.bytes, "byte");
}

bool is_from_directive(const Kernel& kernel) { return compiler_of(kernel.symbol) != Compiler::cuda; }

AccessedArray ArrayNamer::array_of(const BadAccess& access) {
  const ptx::Root& source = *access.source;
  const std::optional<Region>& region = access.violation.place.region;
  if (source.source == ptx::Root::Source::shared) return shared_array_of(access);
  AccessedArray array;
  if (access.violation.defect == Defect::host_for_device) {
    array = host_array_of(access);
  } else if (region && source.source == ptx::Root::Source::variable) {
    array = array_in(with_host_variable(*region, source), region->start, access);
    if (array.name.empty()) array.name = unqualified(readable_name(source.variable));
    array.noun = "the device variable " + array.name;
  } else if (region) {
    array = array_in(*region, access.root, access);
  }
  name_parameter(array, access);
  return array;
}

AccessedArray ArrayNamer::neighbour(const BadAccess& access, const Region& bounds) {
  return array_in(bounds, bounds.start, access);
}

std::optional<Naming> ArrayNamer::find(std::uintptr_t address, std::uintptr_t block) {
  return search_.find({variables::Wanted::What::data, address, block});
}

AccessedArray ArrayNamer::array_in(const Region& bounds, std::uintptr_t root, const BadAccess& access) {
  AccessedArray array;
  array.bounds = bounds;
  array.noun = noun_of(bounds);
  // A device copy goes by the name of its host array.
  const bool is_copy = bounds.kind == Kind::mapping && bounds.twin != 0;
  const std::uintptr_t shift = is_copy ? bounds.start - bounds.twin : 0;
  const Region range{bounds.start - shift, bounds.bytes};
  const HostExtent block = is_copy ? host_array_around(range.start).value_or(HostExtent{}) : HostExtent{};
  const std::optional<Region> mapping = is_copy ? present_table.find(range.start) : std::nullopt;
  const bool is_static = block.storage == Storage::variable;
  const bool may_be_reused =
      is_copy && !is_static && !launch_.is_under_way && (!mapping || present_table.orphan_note(*mapping) != nullptr);

  const std::uintptr_t held = block.storage == Storage::heap ? block.start : range.start;
  const auto fits = [&](const std::optional<Naming>& naming) {
    return naming && spans(naming->nearest, range, root - shift) &&
           (!may_be_reused || is_in_statement(access, naming->nearest));
  };
  std::optional<Naming> naming =
      bounds.contains(root) && root != bounds.start ? find(root - shift, held) : std::nullopt;
  if (!fits(naming)) naming = find(range.start, held);
  if (fits(naming)) {
    adopt(array, std::move(*naming), shift);
  } else if (naming && naming->behind && !may_be_reused && spans(*naming->behind, range, root - shift)) {
    adopt(array, {*naming->behind, std::nullopt}, shift);
  } else if (mapping) {
    array.name = runtimes_name_for(*mapping);
  }
  if (is_copy && (array.naming || !may_be_reused)) array.on_host = host_array_behind(array, block);
  if (array.on_host) array.on_host->start += shift;
  complete_shape(array);
  return array;
}

// The frame that held a local array may have gone, and another procedure's variable may lie there now.
AccessedArray ArrayNamer::host_array_of(const BadAccess& access) {
  AccessedArray array;
  array.noun = "host memory";
  if (is_from_directive(*launch_.kernel)) array.pointers = loose_pointers_to(access.nearest, launch_.stack);
  if (!array.pointers.empty()) {
    adopt(array, {array.pointers.front().variable, std::nullopt}, 0);
    return array;
  }
  for (const std::uintptr_t address : {access.root, access.nearest}) {
    const std::optional<HostExtent> block = host_array_around(address);
    // A pointer that allows for a lower bound may lie in another array.
    if (block && access.nearest - block->start >= block->bytes) continue;
    std::optional<Naming> naming = find(address, block && block->storage == Storage::heap ? block->start : 0);
    if (!naming) continue;
    const Variable& variable = naming->nearest;
    if (variable.relation != Relation::holds && variable.bytes && access.nearest - variable.start >= *variable.bytes) {
      continue;
    }
    const auto declares_it = [&](const Frame& frame) { return frame.function == variable.scope; };
    const bool is_global = variable.scope.empty() || starts_with_any(variable.scope, {"module ", "namespace "});
    if (!block && !is_global && std::ranges::none_of(user_stack(launch_.stack).frames, declares_it)) continue;
    adopt(array, std::move(*naming), 0);
    break;
  }
  return array;
}

// A routine has its own name for the array, so the directive counts too. An atomic's line is that of its directive.
bool ArrayNamer::is_in_statement(const BadAccess& access, const Variable& variable) const {
  const std::string base = variable.name.substr(0, variable.name.find_first_of("%.-(["));
  variables::Mentions mentions;
  const Frame* directive = user_stack(launch_.stack).site_frame();
  if (directive != nullptr && mentions.in_statement(*directive, base) == true) return true;
  const Frame* site = user_stack(stack_of(*access.site, launch_.stack)).site_frame();
  if (site == nullptr) return false;
  return mentions.in_statement(*site, base) == true ||
         (mentions.in_statement(*site, "atomic") == true && mentions.next_line_with(*site, base) == site->line + 1);
}

// A device variable has a host variable of the same name and size, which debug info describes.
Region ArrayNamer::with_host_variable(Region bounds, const ptx::Root& source) const {
  if (bounds.twin != 0) return bounds;
  const std::string name = readable_name(source.variable);
  for (const std::uintptr_t address : return_addresses(launch_.stack)) {
    const LoadedObject* object = object_at(address);
    if (object == nullptr || !is_users(object->library.owner)) continue;
    std::vector<ElfSymbol> symbols = ObjectFiles::of(*object).variables();
    std::erase_if(symbols,
                  [&](const ElfSymbol& one) { return one.bytes != bounds.bytes || readable_name(one.name) != name; });
    const auto is_first = [&](const ElfSymbol& one) { return one.address == symbols.front().address; };
    if (symbols.empty() || !std::ranges::all_of(symbols, is_first)) break;
    bounds.kind = Kind::mapping;
    bounds.twin = object->bias + symbols.front().address;
    break;
  }
  return bounds;
}

// In a CUDA kernel, the source's name for the array is the parameter's.
void ArrayNamer::name_parameter(AccessedArray& array, const BadAccess& access) const {
  const Kernel& kernel = *launch_.kernel;
  const ptx::ParameterWord word = access.source->word;
  if (access.source->source != ptx::Root::Source::parameter || word.offset != 0 || is_from_directive(kernel)) return;
  const std::vector<Frame>& frames = user_stack(stack_of(*access.site, launch_.stack)).frames;
  const auto on_host = std::ranges::find_if_not(frames, &Frame::is_on_device);
  if (on_host == frames.begin() || access.site->frames.back().function != kernel.symbol) return;
  const std::string name = kernel.name();
  const std::optional<PointerParameter> parameter = pointer_parameter(
      source_up_to(on_host[-1]), unqualified(name.substr(0, name.find('<'))), word.parameter, kernel.signature.size());
  if (!parameter) return;
  array.parameter = parameter->declaration;
  array.name = parameter->name;
  array.declaration.clear();
  if (array.shape && array.shape->is_fortran) array.host_shape = array.shape;
  array.shape.reset();
  const std::uint64_t bytes =
      pointee_bytes(kernel.signature.empty() ? parameter->declaration : kernel.signature[word.parameter].type);
  if (bytes != 0) array.shape = ArrayShape{parameter->name, false, access.root, bytes};
}

}  // namespace cusleuth
