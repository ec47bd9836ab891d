add_executable(show_twins show_twins.cpp)
target_link_libraries(show_twins PRIVATE core)
