foreach(part support stack ledger api vendor checks options report explain observe trace)
  add_subdirectory(${part})
endforeach()
