#pragma once

#include <deque>
#include <istream>
#include <map>
#include <string>
#include <vector>

#include "tests/tracer/fakes.hpp"

namespace cusleuth::tracing {

// Feeds a file of recordings/ to the real Tracer. A launch's stack is the number of its place in the program, from 1.
class Replay {
 public:
  explicit Replay(const std::string& recording);

  // Each plays on from where the last stopped. The first stops before the next line that holds the text.
  Replay& until(const std::string& text);
  Replay& to_end();

  // Leaves the next such line out, with those before it.
  Replay& skip_through(const std::string& text);

  [[nodiscard]] std::vector<Rule> rules() const;
  [[nodiscard]] std::string text(std::size_t finding = 0) const { return text_of(host.findings.at(finding)); }

  FakeHost host;
  FakeDriver driver;
  FakeHeap heap;
  Tracer tracer{host, driver};

 private:
  void play(const std::string& line);
  void play_call(bool entering, std::istream& fields);
  void play_answer(const std::string& kind, std::istream& fields);
  void follow_memory_and_capture(const ApiCall& call);
  const void* rebuilt(Handle address, int depth = 0);

  std::deque<std::string> lines_;
  std::map<Handle, std::vector<Handle>> memory_;  // as recorded
  std::deque<std::vector<Handle>> copies_;        // with their pointers moved into this process
  std::shared_ptr<FakeModule> next_module_ = std::make_shared<FakeModule>();
};

}  // namespace cusleuth::tracing
