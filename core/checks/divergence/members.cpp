#include "core/checks/divergence/members.hpp"

#include <algorithm>

namespace cusleuth::divergence {

std::vector<fingerprints::Shape> shapes_of_members(const variables::ElementType& type) {
  using fingerprints::Content;
  using variables::Stored;
  constexpr std::size_t most_shapes = 8;
  const std::vector<Stored>& layout = type.layout;
  std::vector<fingerprints::Shape> shapes;
  for (const auto& [kind, content] : {std::pair{Stored::real8, Content::real8},
                                      {Stored::real4, Content::real4},
                                      {Stored::integer, Content::integers},
                                      {Stored::short_integer, Content::bytes}}) {
    const std::uint32_t width = width_of(fingerprints::Shape{0, content}.lenses().front());
    const std::size_t count = std::ranges::count(layout, kind);
    if (count != 0 && count == layout.size()) return {{0, content}};
    for (std::uint32_t at = 0; at < layout.size(); at += width) {
      // A packed structure's members may be out of line.
      const auto element = std::span(layout).subspan(at, std::min<std::size_t>(width, layout.size() - at));
      const std::size_t own = std::ranges::count(element, kind);
      if (own == 0) continue;
      if (own != width || layout.size() % width != 0) return {};
      const std::uint32_t index = at / width;
      if (shapes.empty() || shapes.back().content != content ||
          index - shapes.back().members.first >= fingerprints::Members::window)
        shapes.push_back({0, content, {0, static_cast<std::uint32_t>(layout.size() / width), index}});
      shapes.back().members.mask |= std::uint64_t{1} << (index - shapes.back().members.first);
    }
  }
  if (shapes.size() > most_shapes) shapes.clear();
  return shapes;
}

}  // namespace cusleuth::divergence
