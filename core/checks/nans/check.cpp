// --deep=nans: reports where the first NaN or infinity was made, and keeps quiet about those that follow from it.
#include "core/checks/check.hpp"

#include <algorithm>
#include <mutex>

#include "core/base/addresses.hpp"
#include "core/checks/nans/finding.hpp"
#include "core/state/copies/run_map.hpp"
#include "core/state/twins/run.hpp"

namespace cusleuth {
namespace nans {
namespace {

bool is_library_call(const Operation& operation) {
  return operation.call != nullptr && !operation.is_inner && !operation.is_faulty &&
         is_math(operation.function->library) && operation.function->behaviour.work == Work::kernels;
}

// A NaN that was computed from a value that was not finite, and the means to say so.
struct Inheritance {
  StackId stack = StackId::none;
  std::vector<Run> arrays;  // that were read
  std::uint32_t bytes = 0;
  bool is_nan = true;
  std::function<Finding()> explain;
  std::function<void(Finding&)> blame_scalar{};  // if that is a source
};

class NanCheck final : public Check {
  void before(Operation& operation) override {
    const OpenConstruct* construct = operation.launch != nullptr ? operation.launch->scrutiny.construct : nullptr;
    if (construct != nullptr) note_own_arrays(*construct);
    if (operation.is_inner || operation.is_faulty || operation.mpi != nullptr) return;
    if (!is_library_call(operation)) return note_copy(operation);
    const std::lock_guard guard(lock_);
    if (!has_reported_) calls_.before(operation);
  }

  void after(Operation& operation) override {
    heard(operation);
    if (!is_math(operation.function->library)) return;
    const std::lock_guard guard(lock_);
    calls_.after(operation);
  }

  void heard(Operation& operation) override {
    for (const auto& [what, clause, mapping] : operation.changes) {
      const bool is_event = operation.channel == Channel::profiling_event;
      if (!clause.copies_in || what != (is_event ? MappingChange::What::copied : MappingChange::What::made)) continue;
      note_upload(*operation.function, operation.stack_for_record(), clause.run(),
                  device_side(mapping, clause.run()).start);
    }
  }

  void waited(const Operation& /*wait*/) override { judge_calls(UINT64_MAX); }

  void probed(Operation& launch) override {
    const TwinRun& run = *launch.run;
    // A stray read brings any value at all.
    if (run.probings.empty() || launch.is_faulty || run.cause) return;
    const BadValues values = bad_values_of(run);
    if (values.made.empty() && !values.stored) return;
    judge_calls(run.end.serial);
    for (const BadValue& made : values.made) {
      const BadValue* stored = made.is_in_array ? &made : (values.stored ? &*values.stored : nullptr);
      stored != nullptr ? report_made(run, made, stored) : hold(run, made);
    }
    if (!values.stored || !values.made.empty()) return;
    const BadValue& stored = values.computed ? *values.computed : *values.stored;
    Inheritance inherited{stack_of(stored.outlet->site, run.stack), arrays_read_by(launch), stored.outlet->site.bytes,
                          values.computed.has_value(), [&] { return computed_in_kernel(run, stored); }};
    if (values.computed && stored.has(ptx::NonFinite::scalar_was_loaded))
      inherited.blame_scalar = [](Finding& finding) { blame_scalar(finding, "a scalar", "not finite"); };
    trace(inherited);
  }

  void note_upload(const Function& function, StackId stack, const Run& host, std::uintptr_t device) {
    const std::lock_guard guard(lock_);
    if (!has_reported_) uploads_.note(function, stack, host, device);
  }

  void note_own_arrays(const OpenConstruct& construct) {
    for (const OwnArray& array : construct.own_arrays) {
      const Region& view = array.view;
      if (array.copies_in)
        note_upload(*construct.function, construct.stack, {view.twin, view.twin + view.bytes}, view.start);
    }
  }

  // The two sides of a copy come one after the other, and so do those of each clause of an update.
  void note_copy(const Operation& operation) {
    const Access* other = nullptr;
    for (const Access& access : operation.footprints()) {
      if (other != nullptr) note_pair(operation, *other, access);
      other = other != nullptr ? nullptr : &access;
    }
  }

  void note_pair(const Operation& operation, const Access& one, const Access& other) {
    const Access& to = one.writes() ? one : other;
    const Access& from = one.writes() ? other : one;
    if (to.writes() && !from.writes() && to.placement >= Placement::managed && from.placement < Placement::managed)
      note_upload(*operation.function, operation.stack_for_record(), from.footprint.hull(), to.footprint.start);
  }

  void report(StackId stack, const std::function<Finding()>& explain) {
    const auto reported = report_once({stack, {static_cast<Word>(Rule::first_nan)}}, explain);
    if (!reported) return;
    // One that is suppressed must not hide another.
    if (reported->severity != Severity::note) has_reported_ = true;
    stop_if_asked(*reported);
  }

  // After the first, only a fault that surely stands by itself is news.
  void report_made(const TwinRun& run, const BadValue& made, const BadValue* stored) {
    if (has_reported_ && (!made.has_hazard() || made.has(ptx::NonFinite::was_loaded))) return;
    const ptx::Hazard* hazard = made.hazard();
    report(stack_of(hazard != nullptr ? hazard->site : made.outlet->site, run.stack),
           [&] { return made_in_kernel(run, made, stored); });
  }

  // It may have been dropped, or have gone to its array as bytes.
  void hold(const TwinRun& run, const BadValue& made) {
    const std::lock_guard guard(lock_);
    if (has_reported_ || !made.has_hazard() || (held_ && held_->first.stack == run.stack)) return;
    held_ = std::make_shared<std::pair<TwinRun, BadValue>>(run, made);
    held_->first.slot = nullptr;
  }

  void judge_calls(std::uint64_t serial) {
    std::unique_lock guard(lock_);
    const std::vector<SpoiltCall> spoilt = calls_.take_spoilt(serial);
    guard.unlock();
    for (const SpoiltCall& call : spoilt) {
      if (call.inputs.empty() && !has_reported_) report(call.stack, [&] { return made_by_call(call); });
      Inheritance inherited{call.stack, {}, call.result.real_bytes, call.computes && call.result.is_nan, [&] {
                              return computed_by_call(call);
                            }};
      for (const BadElement& input : call.inputs) {
        inherited.arrays.push_back({input.address, input.address + 1});
        if (!input.is_on_host || !call.computes) continue;
        inherited.blame_scalar = [&](Finding& finding) {
          blame_scalar(finding, call.function->parameters[input.argument].name, input.is_nan ? "a NaN" : "an infinity");
        };
      }
      trace(inherited);
    }
  }

  // One that a kernel has stored as a constant has no source here, and so is no finding.
  void trace(const Inheritance& inherited) {
    using enum Uploads::Value;
    if (has_reported_) return;
    std::unique_lock guard(lock_);
    Uploads::Value value = nan;
    std::optional<Uploaded> upload =
        inherited.is_nan ? uploads_.find(nan, inherited.bytes, inherited.arrays) : std::nullopt;
    const std::optional<SpoiltCall> call = calls_.unscanned_writer_of(inherited.arrays);
    const auto held = inherited.is_nan ? held_ : nullptr;
    if (inherited.is_nan && !upload && !inherited.blame_scalar && !held) {
      // A kernel or a copy may have brought it from another array.
      if (!twins::Loader::has_met_markers()) upload = uploads_.find(nan, inherited.bytes, {&every_address, 1});
      if (!upload) upload = uploads_.find(value = infinity, inherited.bytes, inherited.arrays);
    }
    guard.unlock();
    if (upload || inherited.blame_scalar) {
      report(inherited.stack, [&] {
        Finding finding = inherited.explain();
        upload ? blame_upload(finding, *upload, value, inherited.bytes) : inherited.blame_scalar(finding);
        return finding;
      });
    } else if (held) {
      report_made(held->first, held->second, nullptr);
    } else if (call) {
      report(call->stack, [&] { return made_by_call(*call); });
    }
  }

  std::atomic<bool> has_reported_{false};

  Lock lock_;  // for the rest
  Uploads uploads_;
  CallScans calls_;
  std::shared_ptr<std::pair<TwinRun, BadValue>> held_;
};

}  // namespace
}  // namespace nans

Check* new_nan_check() { return new nans::NanCheck; }

}  // namespace cusleuth
