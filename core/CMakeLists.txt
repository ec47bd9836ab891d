foreach(part support stack api ledger vendor checks options report explain observe trace)
  add_subdirectory(${part})
endforeach()
