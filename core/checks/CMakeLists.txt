add_library(checks STATIC confirm.cpp inspect.cpp lifetimes.cpp locator.cpp operands.cpp overlap.cpp quick.cpp readings.cpp repair.cpp)
target_link_libraries(checks PUBLIC api ledger options stack vendor)
