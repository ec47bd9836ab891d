#include "core/rewriter/check_parts.hpp"

#include <algorithm>
#include <vector>

#include "core/rewriter/instructions.hpp"

namespace cusleuth::ptx {

std::string ShiftedBases::of(const Test& test) {
  const std::map<std::string, Step>& steps = context_.check.steps;
  std::vector<const std::pair<const std::string, Step>*> path;
  const std::string* name = &context_.base_of(test);
  for (auto step = steps.find(*name); step != steps.end() && !known_.contains(*name); step = steps.find(*name)) {
    path.push_back(&*step);
    name = &step->second.inputs[step->second.pointer];
  }
  const auto write = [&](const std::string& original, const Step& step) {
    const std::string& shifted = known_[original] = context_.new_name();
    code_.text += step.text(shifted);
    return shifted;
  };
  std::string shifted = known_.contains(*name) ? known_[*name] : write(*name, {"sub.s64", {*name, amount_}, 64});
  for (; !path.empty(); path.pop_back()) {
    Step step = path.back()->second;
    step.inputs[step.pointer] = shifted;
    shifted = write(path.back()->first, step);
  }
  return shifted;
}

std::string write_hidden_zero(CheckContext& context, Code& code, std::string_view counter) {
  std::string zero = context.new_name();
  code.add("mov.u32 %cs_a, %smid");
  code.add("shr.u32 %cs_a, %cs_a, 31");
  if (!counter.empty()) code.add("and.b32 %cs_a, %cs_a, {}", counter);
  code.text += Step{"cvt.u64.u32", {"%cs_a"}, 64}.text(zero);
  return zero;
}

void write_guard(Code& code, const Test& test) {
  if (test.guard.empty()) return;
  const bool is_negated = test.guard.starts_with('!');
  code.add("{}.pred %cs_q, {}", is_negated ? "not" : "mov", test.guard.substr(is_negated ? 1 : 0));
  code.add("and.pred %cs_p, %cs_p, %cs_q");
}

void write_shared_test(const CheckContext& context, Code& code, const Test& test) {
  const Function& function = context.function;
  const bool is_block = test.holder.kind == Holder::Kind::block;
  code.add("mov.u32 %cs_b, {}",
           is_block ? "%cs_shared_start" : function.provenance.origins[test.holder.index].symbol.text);
  if (test.base.empty() || test.base_bits == 32) {
    code.add("mov.u32 %cs_a, {}", test.base.empty() ? "%cs_b" : test.base);
  } else {
    code.add("{} %cs_x, {}", test.is_generic ? "cvta.to.shared.u64" : "mov.u64", test.base);
    code.add("cvt.u32.u64 %cs_a, %cs_x");
  }
  code.add("sub.s32 %cs_a, %cs_a, %cs_b");
  if (is_block) {
    // In a cluster, the top byte tells the block, and the program may have cleared it.
    code.add("shl.b32 %cs_a, %cs_a, 8");
    code.add("shr.s32 %cs_a, %cs_a, 8");
    code.add("mov.u32 %cs_b, %cs_shared_bytes");
  } else {
    code.add("mov.u32 %cs_b, {}", shared_size(context.root_of(test).variable_bytes));
  }
  code.add("sub.s32 %cs_c, %cs_b, {}", std::clamp(test.end - test.slack, -most_offset, most_offset));
  code.add("setp.lt.s32 %cs_p, %cs_a, {}", std::clamp(-test.first, -most_offset, most_offset));
  code.add("setp.gt.or.s32 %cs_p, %cs_a, %cs_c, %cs_p");
  write_guard(code, test);
}

}  // namespace cusleuth::ptx
