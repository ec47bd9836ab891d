// What the generated callers and the generated recording library share.
#pragma once

#include <cstddef>
#include <type_traits>

// The caller's side.
void begin_call(const char* symbol);
void send_bytes(void* argument, size_t bytes, bool is_address);
void pick_answer(size_t bytes);
void take_result(const void* result, size_t bytes);
void end_call();
void call_legacy();
void call_modern();

#define SEND(argument) send_bytes(&(argument), sizeof(argument), std::is_pointer_v<decltype(argument)>)
#define EXPECT(Result, call)   \
  pick_answer(sizeof(Result)); \
  Result result = call;        \
  take_result(&result, sizeof result)

// The library's side. A call that cusleuth makes for its own report is not recorded.
bool is_awaited(const char* symbol);
void receive_bytes(const void* argument, size_t bytes);
void give_answer(bool awaited, void* result, size_t bytes);

#define ARRIVE() const bool awaited = is_awaited(__func__)
#define RECEIVE(argument) receive_bytes(&(argument), awaited ? sizeof(argument) : 0)
#define ANSWER(Result)                          \
  Result result;                                \
  give_answer(awaited, &result, sizeof result); \
  return result
