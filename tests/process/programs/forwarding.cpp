// Usage: forwarding zeros|ones|nans|random. Calls every math routine with such bits, and compares what arrives.
// With zeros and ones the calls succeed, so their addresses are readable, as those of a real success would be.
#include "forwarding.hpp"

#include <dlfcn.h>
#include <cfenv>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>

struct Bytes {
  size_t size;
  unsigned char data[512];
};

static const char *bits, *awaited_symbol;
static Bytes sent, received, answer, returned;
static int arrivals, exact, hooked;

static void append(Bytes* to, const void* from, size_t size) {
  memcpy(to->data + to->size, from, size);
  to->size += size;
}

static bool same(const Bytes* a, const Bytes* b) {
  return a->size == b->size && memcmp(a->data, b->data, a->size) == 0;
}

static uint64_t next_word(size_t size) {
  static uint64_t state = 1;
  state = state * 6364136223846793005U + 1442695040888963407U;
  const uint64_t noise = state ^ state >> 29;
  if (strcmp(bits, "zeros") == 0) return 0;
  if (strcmp(bits, "ones") == 0) return 1;
  if (strcmp(bits, "random") == 0) return noise;
  // Signalling NaNs with payloads: a float's, or a double's whose low half is also a float's.
  const uint64_t as_float = 0x7f800001 | (noise & 0x803fffff);
  return size <= 4 ? as_float : 0x7ff0000000000000 | (noise & 0x8007ffff00000000) | as_float;
}

static void pick(Bytes* to, size_t size) {
  for (size_t done = 0; done < size; done += sizeof(uint64_t)) {
    const uint64_t word = next_word(size);
    append(to, &word, size - done < sizeof word ? size - done : sizeof word);
  }
}

void begin_call(const char* symbol) {
  awaited_symbol = symbol;
  sent.size = received.size = answer.size = returned.size = 0;
  arrivals = 0;
  feclearexcept(FE_INVALID);
}

static bool succeeds() { return strcmp(bits, "zeros") == 0 || strcmp(bits, "ones") == 0; }

void send_bytes(void* argument, size_t bytes, bool is_address) {
  static uint64_t readable[sizeof sent.data];
  if (is_address && succeeds()) {
    const uint64_t* address = &readable[sent.size];
    append(&sent, &address, sizeof address);
  } else {
    pick(&sent, bytes);
  }
  memcpy(argument, sent.data + sent.size - bytes, bytes);
}

void pick_answer(size_t bytes) {
  pick(&answer, bytes);
  if (succeeds()) memset(answer.data, 0, bytes);
}

void take_result(const void* result, size_t bytes) { append(&returned, result, bytes); }

void end_call() {
  const char* fault = arrivals != 1                   ? "did not arrive once"
                      : !same(&sent, &received)       ? "got other arguments"
                      : !same(&answer, &returned)     ? "gave another result"
                      : fetestexcept(FE_INVALID) != 0 ? "raised a floating-point exception"
                                                      : nullptr;
  if (fault) printf("%s %s\n", awaited_symbol, fault);
  exact += !fault;
  Dl_info place;
  hooked += dladdr(dlsym(RTLD_DEFAULT, awaited_symbol), &place) && strstr(place.dli_fname, "libcusleuth.so");
}

bool is_awaited(const char* symbol) { return strcmp(symbol, awaited_symbol) == 0 && ++arrivals == 1; }

void receive_bytes(const void* argument, size_t bytes) { append(&received, argument, bytes); }

void give_answer(bool awaited, void* result, size_t bytes) {
  static const char* const text = "recorded";
  static const int failure = 1;
  memset(result, 0, bytes);
  if (awaited) {
    memcpy(result, answer.data, bytes);
  } else if (bytes == sizeof text) {
    memcpy(result, &text, bytes);
  } else {
    memcpy(result, &failure, sizeof failure);
  }
}

int main(int count, char** arguments) {
  if (count != 2) return EXIT_FAILURE;
  bits = arguments[1];
  call_legacy();
  call_modern();
  printf("%d exact, %d hooked\n", exact, hooked);
  return EXIT_SUCCESS;
}
