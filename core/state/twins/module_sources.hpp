#pragma once

#include <memory>

#include "core/operation/behaviour.hpp"
#include "core/operation/code.hpp"
#include "core/rewriter/rewriter.hpp"
#include "core/state/vendor/module_calls.hpp"

// The PTX behind each module and library that the program has loaded. Any thread may call these.
namespace cusleuth::twins {

// For a call that has succeeded, or an unload that is about to be made.
void record_source(CodeUse use, const CodeChange& change);

// The same where there are no twins. To spare a copy of each module, it notes only code in the program's files.
void note_source(CodeUse use, const CodeChange& change);

// The statements that can stop a kernel, in all the user's modules that have one of its name. Nothing without its PTX.
std::optional<ptx::Stops> stops_of(std::string_view symbol);

// A graph's node, for one, has a function that the driver knows no library of.
driver::Origin origin_of(Word function, const std::string& symbol);

// False for one that lies in the file of a vendor's library or of a framework.
bool is_users_code(const driver::Origin& origin);

// Whether a module or library of the user's that has just been loaded is bound to go unchecked.
bool lacks_ptx(Word handle);

bool has_modules();

// The PTX that holds the kernel, for the current device; or null. It is read at the first question.
std::shared_ptr<const ptx::Program> program_of(const driver::Origin& origin, std::string_view symbol);

}  // namespace cusleuth::twins
