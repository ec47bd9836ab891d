add_subdirectory(binary)
