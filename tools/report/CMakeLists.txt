find_path(CUSLEUTH_RAPIDJSON_INCLUDE rapidjson/document.h REQUIRED)

set(page "${PROJECT_BINARY_DIR}/generated/report_page.inc")
add_custom_command(OUTPUT "${page}"
  COMMAND Python3::Interpreter -B "${CMAKE_CURRENT_SOURCE_DIR}/embed_page.py" "${CMAKE_CURRENT_SOURCE_DIR}/page" "${page}"
  DEPENDS embed_page.py page/index.html page/style.css page/elements.js page/faults.js page/states.js page/memory.js page/main.js
  COMMENT "Embedding the report's page"
  VERBATIM)

add_library(report_command STATIC
  callers.cpp command.cpp evidence.cpp file_forms.cpp fingerprints.cpp html.cpp inputs.cpp jobs.cpp json.cpp keyless_logs.cpp
  last_states.cpp log_reader.cpp merger.cpp parse.cpp processes.cpp request.cpp sarif.cpp shared_gpus.cpp splitter.cpp
  text.cpp words.cpp "${page}")
target_include_directories(report_command SYSTEM PRIVATE "${CUSLEUTH_RAPIDJSON_INCLUDE}")
target_compile_definitions(report_command PRIVATE CUSLEUTH_VERSION="${PROJECT_VERSION}")
target_link_libraries(report_command PUBLIC core)
compile_by_folder(report_command)
keep_only_line_tables(report_command)
