#pragma once

// Exports a function of this file under a second name, such as its per-thread-stream one.
#define SIM_SPELLING(function, suffix) extern "C" [[gnu::alias(#function)]] decltype(function) function##suffix
