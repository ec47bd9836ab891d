add_library(ledger STATIC address_index.cpp ledger.cpp)
target_link_libraries(ledger PUBLIC support)
