add_executable(cluster_job programs/job.c)
add_executable(cluster_solver programs/solver.f90)
# Its name makes it one of the vendors' libraries.
add_library(cluster_vendor SHARED programs/vendor.c)
set_target_properties(cluster_vendor PROPERTIES OUTPUT_NAME nccl)
foreach(target cluster_job cluster_solver cluster_vendor)
  target_compile_options(${target} PRIVATE -g -O0)
  target_link_libraries(${target} PRIVATE warnings cuda_headers sim_cudart)
endforeach()
target_link_libraries(cluster_job PRIVATE cluster_vendor sim_cublas pthread)
target_link_options(cluster_job PRIVATE "LINKER:-rpath,$ORIGIN")

add_executable(cluster_launch programs/launch.c)
target_compile_options(cluster_launch PRIVATE -g -O0)
target_link_libraries(cluster_launch PRIVATE warnings sim_cudart)

add_executable(cluster_choose programs/choose.c)
target_link_libraries(cluster_choose PRIVATE warnings cuda_headers sim_cudart sim_cuda)

add_custom_target(cluster_programs)
add_dependencies(cluster_programs cusleuth cusleuth-tool process_steps process_steps_stripped process_hostile_names
  cluster_choose cluster_job cluster_launch cluster_solver)

foreach(name ranks totals sharing suppressions thresholds activity mpi gpus killed slurm)
  add_python_suite(cluster/${name} ${name}_test)
endforeach()
mark_quick(cluster/activity)
