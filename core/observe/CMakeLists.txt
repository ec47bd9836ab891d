add_library(observe STATIC diagnosis.cpp effects.cpp mappings.cpp observation.cpp session.cpp)
target_link_libraries(observe PUBLIC explain PRIVATE cuda_headers)
