// The comparison's arithmetic on arrays of real size, which the stand-in device is too slow for.
#include <cmath>
#include <random>
#include <vector>

#include "core/base/addresses.hpp"
#include "core/checks/divergence/rounding.hpp"
#include "core/state/fingerprints/on_host.hpp"
#include "tests/unit/catch.hpp"

namespace cusleuth::divergence {
namespace {

using fingerprints::Content;
using fingerprints::PartSet;

constexpr std::size_t elements = 4'000'000;

template <typename T>
Sample sample_of(const std::vector<T>& values, Content content) {
  const fingerprints::Request request{number(values.data()), {values.size() * sizeof(T), content}};
  fingerprints::HostReader reader;
  reader.look(request.start, request.shape);
  return {request.shape, std::make_shared<const fingerprints::Fingerprint>(reader.take(request))};
}

PartSet parts_that_differ(const Sample& ours, const Sample& theirs) {
  const Gaps gaps = gaps_between(ours, theirs, ours.shape.lenses().front(), false);
  return beyond_rounding(gaps, {Heritage{}, RunsDrift{}, 0, ~PartSet{0}, {}, true, 0}, &Gap::plain);
}

// Every element is off by up to four roundings, and one by `error` too.
template <typename T>
void require_to_find(T error, Content content) {
  std::mt19937 random(1);
  std::vector<T> recorded(elements);
  for (T& value : recorded) value = std::uniform_real_distribution<T>(0.5, 1.5)(random);
  std::vector<T> ours = recorded;
  for (T& value : ours) value *= 1 + std::numeric_limits<T>::epsilon() * (static_cast<int>(random() % 5) - 2);
  const Sample theirs = sample_of(recorded, content);
  REQUIRE(parts_that_differ(sample_of(ours, content), theirs) == 0);
  for (const std::size_t index : {std::size_t{0}, elements / 3, elements - 1}) {
    ours[index] += error;
    REQUIRE(parts_that_differ(sample_of(ours, content), theirs) == PartSet{1} << index * 16 / elements);
    ours[index] -= error;
  }
}

TEST_CASE("one wrong double among four million stands out from rounding") { require_to_find(1e-6, Content::real8); }

TEST_CASE("so does one wrong float") { require_to_find(0.03F, Content::real4); }

TEST_CASE("two values that have changed places are a difference") {
  std::vector<double> values(elements, 1);
  values[1000] = 2;
  const Sample theirs = sample_of(values, Content::real8);
  std::swap(values[1000], values[1001]);
  const Sample ours = sample_of(values, Content::real8);
  REQUIRE(parts_that_differ(ours, theirs) == 1);
  REQUIRE(!sole_wrong_element(ours, theirs, fingerprints::Lens::real8, 0, 0));
}

TEST_CASE("an integer that is off by one is located among large ones") {
  std::vector<int> values(elements, 2'000'000'000);
  const Sample theirs = sample_of(values, Content::integers);
  --values[123'456];
  const auto wrong =
      sole_wrong_element(sample_of(values, Content::integers), theirs, fingerprints::Lens::integer4, 0, 0);
  REQUIRE(wrong.value_or(WrongElement{}).index == 123'456);
  REQUIRE(wrong.value_or(WrongElement{}).excess == -1);
}

TEST_CASE("values above the markers' bound are compared too, with rounding") {
  std::vector<double> masses(4096, 2e33);
  const Sample theirs = sample_of(masses, Content::real8);
  for (double& mass : masses) mass = std::nextafter(mass, 0.0);
  REQUIRE(parts_that_differ(sample_of(masses, Content::real8), theirs) == 0);
  for (double& mass : masses) mass *= 1 + 1e-11;
  REQUIRE(parts_that_differ(sample_of(masses, Content::real8), theirs) == 0);
  masses[5] *= 1.001;
  REQUIRE(parts_that_differ(sample_of(masses, Content::real8), theirs) == 1);
}

TEST_CASE("under an unknown type, the last bits of doubles and the tails of floats are no integers") {
  const auto differs = [](const auto& ours, const auto& theirs) {
    return gaps_between(sample_of(ours, Content::unknown_words), sample_of(theirs, Content::unknown_words),
                        fingerprints::Lens::word, false)
               .other_integers != 0;
  };
  REQUIRE(differs(std::vector<int>{1, 2, 3, 4}, std::vector<int>{1, 2, 4, 4}));
  REQUIRE(!differs(std::vector<double>{1, 1}, std::vector<double>{1, 1 + 0x1p-52}));
  REQUIRE(!differs(std::vector<float>{1, 1e-37F, 1e-40F, 1e-43F}, std::vector<float>{1, 1e-37F, 0, 0}));
}

TEST_CASE("floats beside small integers are not taken for long integers") {
  const Sample theirs = sample_of(std::vector<std::pair<float, int>>(64, {0.3F, 7}), Content::unknown_words);
  const Sample ours = sample_of(std::vector<std::pair<float, int>>(64, {0.3000001F, 7}), Content::unknown_words);
  REQUIRE(common_lenses(ours, theirs).front() == fingerprints::Lens::real4);
}

TEST_CASE("the parts of any array cover it once") {
  for (std::uint64_t bytes = 1; bytes < 20000; ++bytes) {
    const fingerprints::Shape shape{bytes, Content::bytes};
    const std::uint32_t last = shape.parts() - 1;
    if (last >= fingerprints::most_parts || shape.length_of(last, fingerprints::Lens::byte) == 0 ||
        shape.first_of(last, fingerprints::Lens::byte) + shape.length_of(last, fingerprints::Lens::byte) != bytes) {
      FAIL(bytes);
    }
  }
}

}  // namespace
}  // namespace cusleuth::divergence
