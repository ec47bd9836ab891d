#include "core/rewriter/probes.hpp"

#include <cstddef>

#include "core/base/text.hpp"
#include "core/rewriter/layout.hpp"
#include "core/rewriter/plan.hpp"

namespace cusleuth::ptx {

const char* const thread_number_text = R"(mov.u32 %a, %ctaid.z;
mov.u32 %b, %nctaid.y;
mov.u32 %c, %ctaid.y;
mad.lo.u32 %a, %a, %b, %c;
mov.u32 %b, %nctaid.x;
mov.u32 %c, %ctaid.x;
cvt.u64.u32 %thread, %c;
mad.wide.u32 %thread, %a, %b, %thread;
shl.b64 %thread, %thread, 10;
mov.u32 %a, %tid.z;
mov.u32 %b, %ntid.y;
mov.u32 %c, %tid.y;
mad.lo.u32 %a, %a, %b, %c;
mov.u32 %b, %ntid.x;
mov.u32 %c, %tid.x;
mad.lo.u32 %a, %a, %b, %c;
cvt.u64.u32 %x, %a;
or.b64 %thread, %thread, %x;
)";

std::optional<OpenAccess> open_access_at(const Probed& function, int at) {
  const auto& [module, body, provenance] = function;
  const Statement& statement = body.statements[at];
  if (!is_among(verb_of(statement), {"ld", "ldu", "st", "atom", "red", edge_written})) return std::nullopt;
  const std::vector<MemoryAccess> accesses = accesses_of(statement);
  const auto address = accesses.empty() ? std::nullopt : address_in(statement.operands[accesses.front().operand]);
  if (!address) return std::nullopt;
  const MemoryAccess& access = accesses.front();
  OpenAccess open{
      access, *address, {}, true, {access.act, 0, access.bytes, access.element_bytes, function.site_at(at).frames}};
  const bool is_shared = access.space == Space::shared;
  std::optional<Holder> holder;
  if (address->base->kind == Term::Kind::reg) {
    const int reg = address->base->index;
    if (body.registers[reg].bits < (is_shared ? 32 : 64) || provenance.is(reg, Origin::Kind::unchecked))
      return std::nullopt;
    open.is_scalar = provenance.offset_of[reg].has_value();
    if (!provenance.is(reg, Origin::Kind::null) && (!is_shared || provenance.is(reg, Origin::Kind::shared)))
      holder = holder_of(provenance, reg);
  } else if (holder = holder_of_symbol(provenance, *address->base); !holder || !is_shared) {
    return std::nullopt;
  }
  const Holder unknown{is_shared ? Holder::Kind::block : Holder::Kind::cache};
  open.source = root_of(module, body, provenance, holder.value_or(unknown));
  return open;
}

std::vector<Operand> elements_of(const Statement& statement, std::size_t place) {
  if (place >= statement.operands.size()) return {};
  const Operand& operand = statement.operands[place];
  std::vector<Operand> elements;
  if (operand.front().text == "{") {
    for (const Term& term : operand) {
      if (is_among(term.text, {"{", ",", "}"})) {
        elements.emplace_back();
      } else {
        elements.back().push_back(term);
      }
    }
    std::erase_if(elements, [](const Operand& each) { return each.empty(); });
    return elements;
  }
  const std::size_t lanes = has_suffix(statement, "v4") ? 4 : (has_suffix(statement, "v2") ? 2 : 0);
  if (lanes == 0 || register_of(operand) == none) return {operand};
  for (const char lane : std::string_view("xyzw", lanes)) elements.emplace_back(operand).front().text += {'.', lane};
  return elements;
}

int register_of(const Operand& element) {
  return element.front().kind == Term::Kind::reg ? element.front().index : none;
}

std::string post_text(std::string_view record, std::string_view root) {
  return block_of(fmt::format(
      R"(.reg .pred %p;
.reg .b32 %a, %b, %c;
.reg .b64 %x, %thread, %posts;
mad.wide.u32 %x, {record}, {record_bytes}, %records;
ld.volatile.global.u32 %a, [%x+{posting}];
setp.ne.u32 %p, %a, {not_begun};
@%p bra $posted;
atom.global.cas.b32 %a, [%x+{posting}], {not_begun}, {done};
setp.ne.u32 %p, %a, {not_begun};
@%p bra $posted;
{thread_number}atom.global.add.u32 %a, [%records+{probed}], 1;
ld.volatile.global.u64 %posts, [%records+{posts}];
mad.wide.u32 %x, {record}, {post_bytes}, %posts;
add.s64 %x, %x, {header_bytes};
st.volatile.global.u64 [%x+{post_root}], {root};
st.volatile.global.u64 [%x+{post_base}], %address;
st.volatile.global.u64 [%x+{post_thread}], %thread;
st.volatile.global.u32 [%x+{order}], %a;
st.volatile.global.u32 [%x+{is_filled}], 1;
st.volatile.global.u32 [%posts+{has_probed}], 1;
$posted:
)",
      fmt::arg("record", record), fmt::arg("root", root), fmt::arg("record_bytes", sizeof(Record)),
      fmt::arg("posting", sizeof(RecordsHeader) + offsetof(Record, posting)), fmt::arg("not_begun", +Record::not_begun),
      fmt::arg("done", +Record::done), fmt::arg("thread_number", thread_number_text),
      fmt::arg("probed", offsetof(RecordsHeader, probed)), fmt::arg("posts", offsetof(RecordsHeader, posts)),
      fmt::arg("post_bytes", sizeof(Post)), fmt::arg("header_bytes", sizeof(PostsHeader)),
      fmt::arg("post_root", offsetof(Post, root)), fmt::arg("post_base", offsetof(Post, base)),
      fmt::arg("post_thread", offsetof(Post, thread)), fmt::arg("order", offsetof(Post, order)),
      fmt::arg("is_filled", offsetof(Post, is_filled)), fmt::arg("has_probed", offsetof(PostsHeader, has_probed))));
}

}  // namespace cusleuth::ptx
