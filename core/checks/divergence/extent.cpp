#include "core/checks/divergence/extent.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "core/report/counted.hpp"

namespace cusleuth::divergence {
namespace {

using fingerprints::Lens;
using variables::Variable;

// The slowest dimension in which the two ends differ gets a range, and the faster ones are whole.
std::string subscripts_between(const Variable& array, std::uint64_t first, std::uint64_t last) {
  std::vector<std::string> subscripts;
  for (std::size_t i = 0; i < array.extents.size(); ++i) {
    const std::uint64_t extent = i + 1 < array.extents.size() ? array.extents[i] : UINT64_MAX;
    const std::int64_t from = array.lower_bounds[i] + static_cast<std::int64_t>(first % extent);
    const std::int64_t to = array.lower_bounds[i] + static_cast<std::int64_t>(last % extent);
    first /= extent;
    last /= extent;
    subscripts.push_back(first != last ? ":"
                         : from == to  ? std::to_string(from)
                                       : fmt::format("{}:{}", from, array.is_fortran ? to : to - from + 1));
  }
  if (!array.is_fortran) std::ranges::reverse(subscripts);
  return array.is_fortran ? fmt::format("({})", fmt::join(subscripts, ","))
                          : fmt::format("[{}]", fmt::join(subscripts, "]["));
}

// From one byte of the array to another.
std::string section_in(const Label& label, std::uint64_t bytes, std::uint64_t first, std::uint64_t last) {
  const std::uint64_t each = label.element_bytes;
  std::string name = name_in(label, bytes);
  if (each == 0) return fmt::format("bytes {} to {} of {}", first, last, name);
  if (bytes <= each && label.offset.value_or(0) == 0) return name;
  if (label.variable && label.offset) {
    Variable array = *label.variable;
    if (array.relation == Variable::Relation::holds && !array.is_fortran) array.extents = array.lower_bounds = {0};
    const bool has_shape =
        !array.extents.empty() && array.extents.size() == array.lower_bounds.size() &&
        std::all_of(array.extents.begin(), array.extents.end() - 1, [](auto extent) { return extent > 0; });
    if (has_shape)
      return name + subscripts_between(array, (*label.offset + first) / each, (*label.offset + last) / each);
  }
  if (first / each == last / each)
    return fmt::format("element {} of the {} in {}", first / each + 1, bytes / each, name);
  return fmt::format("elements {} to {} of the {} in {}", first / each + 1, last / each + 1, bytes / each, name);
}

double large_norm(const fingerprints::Sums& sums) { return std::sqrt(sums.large_squares) / fingerprints::large_scale; }

std::optional<std::string> sole_element_in(const Difference& difference) {
  const Gaps& gaps = difference.gaps;
  if (!std::has_single_bit(difference.parts)) return std::nullopt;
  const int part = std::countr_zero(difference.parts);
  double noise = 0;
  for (int i = 0; i < std::ssize(gaps.parts); ++i) {
    if (i != part && std::isfinite(gaps.parts[i].plain.norm)) noise = std::max(noise, gaps.parts[i].plain.norm);
  }
  const auto wrong = sole_wrong_element(difference.ours, difference.theirs, gaps.lens, part, noise);
  if (!wrong) return std::nullopt;
  const std::uint64_t width = width_of(gaps.lens);
  std::string element =
      section_in(*difference.label, difference.ours.shape.bytes, wrong->index * width, (wrong->index + 1) * width - 1);
  const Label& label = *difference.label;
  const bool is_piece = width < label.element_bytes;
  if (is_piece && label.variable && label.variable->type.category == variables::ElementType::Category::complex) {
    element.insert(0, wrong->index % 2 == 0 ? "the real part of " : "the imaginary part of ");
  } else if (is_piece && !label.members.empty()) {
    element = fmt::format("the component at byte {} of {}", wrong->index * width % label.element_bytes, element);
  } else if (gaps.is_exact && width != label.element_bytes) {
    return "the difference is in " + element;
  }
  const std::string text =
      fmt::format("the difference is in {} alone, which is {:.{}g} {} than there", element, std::abs(wrong->excess),
                  gaps.is_exact ? 10 : 3, wrong->excess > 0 ? "more" : "less");
  return gaps.is_exact ? text : fmt::format("{}; a typical element is {:.3g}", text, gaps.scale);
}

}  // namespace

std::string name_in(const Label& label, std::uint64_t bytes) {
  return label.name.empty() ? fmt::format("{} of {}", bytes > 16 ? "an array" : "a variable", counted(bytes, "byte"))
                            : label.name;
}

std::string values_in(const Sample& ours, const Sample& theirs) {
  const Lens lens = ours.shape.lenses().front();
  if (ours.shape.bytes != width_of(lens) || theirs.parts(lens).empty()) return "";
  const auto words_for = [&](const Sample& sample) -> std::string {
    const fingerprints::Sums& sums = sample.parts(lens)[0].all;
    const std::uint32_t hash = fingerprints::hash_of_index(0);
    if (width_of(lens) == sizeof(double)) {
      const double value = (sums.sum + sums.large_sum / fingerprints::large_scale) / fingerprints::weight_of(hash);
      // Such a one is an integer, whose last digits the sum has lost.
      if (lens == Lens::word && std::fpclassify(value) == FP_SUBNORMAL) return "";
      return fmt::format("{:.14g}", sums.not_finite != 0 ? NAN : value);
    }
    const auto bits = static_cast<std::int32_t>(sums.digest / (hash | 1));
    const bool is_small = std::abs(std::int64_t{bits}) < fingerprints::least_clear;
    const bool is_integer = lens != Lens::real4 || (is_small && ours.shape.content != fingerprints::Content::real4);
    return is_integer ? std::to_string(bits) : fmt::format("{:.7g}", std::bit_cast<float>(bits));
  };
  const std::string here = words_for(ours);
  const std::string there = words_for(theirs);
  return here.empty() || there.empty() ? "" : fmt::format("is {} here, and was {} there", here, there);
}

std::vector<std::string> extent_of(const Difference& difference) {
  const Gaps& gaps = difference.gaps;
  const fingerprints::Shape& shape = difference.ours.shape;
  const auto own = difference.ours.parts(gaps.lens);
  const auto other = difference.theirs.parts(gaps.lens);
  const bool is_typed = shape.content < fingerprints::Content::unknown_words;
  std::vector<std::string> lines;
  const bool is_structure = difference.label->variable && difference.label->variable->type.is_record;
  const bool has_other_integers = !gaps.is_exact && (gaps.other_integers & difference.parts) != 0;
  if (has_other_integers) {
    lines.emplace_back("its type is not known, but words that look like integers differ");
  } else if (!is_typed && !gaps.is_exact) {
    lines.push_back(fmt::format("{}; the figures take it for {}",
                                is_structure ? "its components are not told apart" : "its type is not known",
                                gaps.is_single() ? "floats" : "doubles"));
  } else if (!shape.members.are_all()) {
    lines.push_back(fmt::format("this is about its {} components", gaps.is_exact      ? "integer"
                                                                   : gaps.is_single() ? "single-precision"
                                                                                      : "double-precision"));
  }
  if (const std::string values = values_in(difference.ours, difference.theirs); !values.empty()) {
    lines.push_back("it " + values);
    return lines;
  }
  if (const auto element = has_other_integers ? std::nullopt : sole_element_in(difference)) {
    lines.push_back(*element);
    return lines;
  }

  const std::uint64_t first = std::countr_zero(difference.parts) * shape.part_bytes();
  const std::uint64_t end = std::min(std::bit_width(difference.parts) * shape.part_bytes(), shape.bytes);
  lines.push_back(fmt::format("the differences lie in {}", section_in(*difference.label, shape.bytes, first, end - 1)));
  if (shape.parts() > 1)
    lines.back() += fmt::format(", in {} of the array's {} parts", std::popcount(difference.parts), shape.parts());
  double length = 0;
  double gap = 0;
  std::array<double, 2> sizes{};
  std::array<std::uint64_t, 2> not_finite{};
  for (fingerprints::PartSet rest = difference.parts; rest != 0; rest &= rest - 1) {
    const int part = std::countr_zero(rest);
    const bool is_plain = gaps.parts[part].best.norm == gaps.parts[part].plain.norm;
    length += gaps.parts[part].length;
    gap = joint_norm(gap, gaps.parts[part].best.norm);
    for (const int side : {0, 1}) {
      const fingerprints::Part& both = (side == 0 ? own : other)[part];
      const fingerprints::Sums& sums = is_plain ? both.all : both.written;
      const bool are_markers = own[part].all.large_squares == other[part].all.large_squares;
      sizes.at(side) = std::hypot(sizes.at(side), std::sqrt(sums.squares), are_markers ? 0 : large_norm(sums));
      not_finite.at(side) += static_cast<std::uint32_t>(sums.not_finite);
    }
  }
  const double root = std::sqrt(length);
  if (gaps.is_exact || has_other_integers) return lines;
  if (gap == 0) {
    lines.emplace_back("they are too small to measure");
  } else if (std::isfinite(gap)) {
    lines.push_back(
        fmt::format("as root mean squares, they are about {:.1e}; the values are {:.4g} here, and were {:.4g} there",
                    std::min(gap, sizes[0] + sizes[1]) / root, sizes[0] / root, sizes[1] / root));
  } else {
    lines.push_back(fmt::format("NaN or infinite elements: {} here, and {} there{}", not_finite[0], not_finite[1],
                                not_finite[0] == not_finite[1] ? ", but not the same ones" : ""));
  }
  return lines;
}

}  // namespace cusleuth::divergence
