add_library(report STATIC cold_path.cpp escape.cpp frames.cpp json.cpp output.cpp reporter.cpp text.cpp)
target_link_libraries(report PUBLIC options stack)
