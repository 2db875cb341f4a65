# The build for scripts/test-sanitizers.js, with AddressSanitizer and UndefinedBehaviorSanitizer.
# KINDLING_SANITIZE is "short" or "long".

# The addon casts no object down, so a check of virtual calls would add nothing.
set(SANITIZERS -fsanitize=address,undefined,float-cast-overflow -fno-sanitize=vptr -fno-sanitize-recover=all)
target_link_options(kindling PRIVATE ${SANITIZERS})
target_compile_definitions(kindling PRIVATE KINDLING_SANITIZED _GLIBCXX_ASSERTIONS)

# Compiling takes longer than the tests do. So nothing is optimised, a check is a call, and more headers are read once.
target_compile_options(kindling PRIVATE ${SANITIZERS} -O0 -g1 --param=asan-instrumentation-with-call-threshold=0)
# Unoptimised, GCC takes the size of an array for a read of it.
target_compile_options(kindling PRIVATE -Wno-maybe-uninitialized)
target_precompile_headers(kindling PRIVATE loops/entry.h loops/kernel_set.h)

if(KINDLING_SANITIZE STREQUAL "short")
  # These checks would nearly double the time, and each further instruction set would compile every kernel again.
  target_compile_options(kindling PRIVATE
    -fno-sanitize=null,alignment,pointer-overflow -fno-sanitize-address-use-after-scope)
  target_compile_definitions(kindling PRIVATE HWY_COMPILE_ONLY_STATIC)
  target_precompile_headers(kindling PRIVATE loops/highway_targets.h <hwy/highway.h>)
endif()
