# What nvcc builds, and the tests that read it.
if(NOT CUSLEUTH_NVCC OR CUSLEUTH_CUDA_VERSION VERSION_LESS 12.8)
  add_skipped_test(binary/nvcc "needs nvcc 12.8 or later, for sm_100 and zstd")
  return()
endif()
get_filename_component(toolkit_programs "${CUSLEUTH_NVCC}" REALPATH)
get_filename_component(toolkit_programs "${toolkit_programs}" DIRECTORY)
find_program(CUSLEUTH_FATBINARY fatbinary HINTS "${toolkit_programs}")
if(NOT CUSLEUTH_FATBINARY)
  add_skipped_test(binary/nvcc "needs the toolkit's fatbinary")
  return()
endif()

set(link_flags -dlink -cubin -Xnvlink=--suppress-stack-size-warning)
add_nvcc_fixture(kernels.ptx "${sources}/kernels.cu" -ptx -arch=sm_80 -lineinfo)
add_nvcc_fixture(whole_oldest.cubin kernels.ptx -cubin -arch=sm_80 -lineinfo)
add_nvcc_fixture(whole_newest.cubin kernels.ptx -cubin -arch=sm_100 -lineinfo)
add_nvcc_fixture(debug.cubin "${sources}/kernels.cu" -cubin -arch=sm_90 -G)
add_nvcc_fixture(unlinked.cubin "${sources}/kernels.cu" -cubin -arch=sm_90 -rdc=true -lineinfo)
add_nvcc_fixture(unlinked_debug.cubin "${sources}/kernels.cu" -cubin -arch=sm_80 -rdc=true -G)
add_nvcc_fixture(linked.cubin unlinked.cubin ${link_flags} -arch=sm_90 -lcudadevrt)
add_nvcc_fixture(linked_debug.cubin unlinked_debug.cubin ${link_flags} -arch=sm_80 -G -lcudadevrt)
add_test(NAME binary/nvcc COMMAND binary_tests "[nvcc]")

set(library_flags -shared -Xcompiler=-fPIC -Xlinker=-s)
set(whole_flags -gencode=arch=compute_90,code=sm_90)
set(rdc_flags -gencode=arch=compute_90,code=sm_90 -rdc=true -lcudadevrt)
set(rdc_ptx_flags -gencode=arch=compute_90,code=compute_90 -rdc=true -lcudadevrt)
set(image_kind_cubin elf)
set(image_kind_ptx ptx)

foreach(uses_heap 0 1)
  set(twin twin_${uses_heap})
  add_nvcc_fixture(${twin}.ptx "${sources}/twin.cu" -ptx -arch=sm_90 -DUSES_HEAP=${uses_heap})
  add_nvcc_fixture(${twin}.cubin ${twin}.ptx -cubin -arch=sm_90)
  foreach(kind cubin ptx)
    foreach(mode none speed size)
      add_fixture(${twin}.${kind}.${mode} ${twin}.${kind} "${CUSLEUTH_FATBINARY}" --create=${twin}.${kind}.${mode}
        --compress-all --compress-mode=${mode} --image3=kind=${image_kind_${kind}},sm=90,file=${twin}.${kind})
    endforeach()
  endforeach()

  foreach(build whole rdc rdc_ptx)
    set(library lib${build}_${uses_heap}.so)
    add_nvcc_fixture(${library} "${sources}/twin.cu" ${library_flags} ${${build}_flags} -DUSES_HEAP=${uses_heap})
    add_verdict_test(${build}_${uses_heap} ${uses_heap} binary_probe ${budget_ms} ./${library})
  endforeach()
endforeach()

# Machine code and PTX that belong together, and that do not.
add_nvcc_fixture(older.ptx "${sources}/twin.cu" -ptx -arch=sm_80)
add_nvcc_fixture(older.cubin older.ptx -cubin -arch=sm_80)
add_nvcc_fixture(from_older.cubin older.ptx -cubin -arch=sm_90)
add_nvcc_fixture(specific.cubin twin_0.ptx -cubin -arch=sm_90a)
foreach(parts "matched;twin_0.cubin;90" "from_older;from_older.cubin;90" "specific;specific.cubin;90a" "older;older.cubin;80")
  list(POP_FRONT parts name cubin sm)
  add_fixture(${name}.fatbin "${cubin};older.ptx;twin_0.ptx" "${CUSLEUTH_FATBINARY}" --create=${name}.fatbin
    --image3=kind=elf,sm=${sm},file=${cubin} --image3=kind=ptx,sm=80,file=older.ptx --image3=kind=ptx,sm=90,file=twin_0.ptx)
endforeach()
add_fixture(unmatched.fatbin "twin_0.cubin;older.ptx" "${CUSLEUTH_FATBINARY}" --create=unmatched.fatbin
  --image3=kind=elf,sm=90,file=twin_0.cubin --image3=kind=ptx,sm=80,file=older.ptx)
add_nvcc_fixture(no_kernels.fatbin twin_0.cubin -dlink -fatbin -arch=sm_90 -Xfatbin=-compress-all)
add_nvcc_fixture(liblinked.so "${sources}/images.cu" ${library_flags} -arch=sm_90 -rdc=true "${sources}/twin.cu"
  -Xlinker=--wrap=__cudaRegisterFatBinary)

add_fixture(libcublas.so libwhole_1.so "${CMAKE_COMMAND}" -E copy libwhole_1.so libcublas.so)
add_fixture(libcustom.so libwhole_1.so "${CMAKE_COMMAND}" -E copy libwhole_1.so libcustom.so)
add_verdict_test(vendor_name 0 binary_probe ${budget_ms} ./libcublas.so)
add_verdict_test(name_like_a_vendors 1 binary_probe ${budget_ms} ./librdc_0.so ./libcustom.so)
add_verdict_test(no_time 0 binary_probe 0 ./libwhole_1.so)

# Zeroes e_shnum, which leaves the library as a stripper of section headers would.
add_fixture(libheaderless.so libwhole_1.so "${CMAKE_COMMAND}" -E copy libwhole_1.so libheaderless.so
  COMMAND dd if=/dev/zero of=libheaderless.so bs=1 seek=60 count=2 conv=notrunc status=none)
add_verdict_test(no_section_headers 1 binary_probe ${budget_ms} ./libheaderless.so)

add_executable(binary_probe_with_cubin probe.cpp)
target_link_libraries(binary_probe_with_cubin PRIVATE core ${CMAKE_DL_LIBS})
target_compile_definitions(binary_probe_with_cubin PRIVATE "EMBEDDED_FILE=\"${CMAKE_CURRENT_BINARY_DIR}/twin_1.cubin\"")
add_dependencies(binary_probe_with_cubin binary_fixtures)
add_verdict_test(cubin_in_executable 1 binary_probe_with_cubin ${budget_ms})
