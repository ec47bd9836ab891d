add_library(options STATIC current.cpp table.cpp)
target_link_libraries(options PUBLIC in_process)
