add_library(explain STATIC failures.cpp lifetimes.cpp matrices.cpp operands.cpp plans.cpp repairs.cpp scalars.cpp words.cpp)
target_link_libraries(explain PUBLIC checks report)
