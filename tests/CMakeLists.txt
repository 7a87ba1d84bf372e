find_package(GTest REQUIRED)
find_package(LibXml2 REQUIRED)
include(GoogleTest)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS *.cpp)
list(FILTER test_sources EXCLUDE REGEX "libfuzzer.cpp$")
add_executable(cera_tests ${test_sources})
target_include_directories(cera_tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(cera_tests PRIVATE cera_app cera_coverage_checks GTest::gtest_main rapidcheck nlohmann_json::nlohmann_json LibXml2::LibXml2 PkgConfig::libarchive
                                         cera_httplib PkgConfig::sqlite3 tomlplusplus::tomlplusplus)
# The work is in the libraries, and test code compiles twice as fast unoptimised.
target_compile_options(cera_tests PRIVATE -O0)
# The stand-in servers sort a whole forum for every page.
set_source_files_properties(collect/stand_in.cpp PROPERTIES COMPILE_OPTIONS -O1)
set_source_files_properties(support/process.cpp PROPERTIES COMPILE_DEFINITIONS CERA_PROGRAM="$<TARGET_FILE:cera>")
set_source_files_properties(support/folder.cpp PROPERTIES COMPILE_DEFINITIONS CERA_ROOT="${PROJECT_SOURCE_DIR}")
add_dependencies(cera_tests cera)
gtest_discover_tests(cera_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 PROPERTIES TIMEOUT 600)

# Only Clang can link it. scripts/fuzz builds and runs it.
add_executable(cera_fuzz EXCLUDE_FROM_ALL fuzz/libfuzzer.cpp fuzz/targets.cpp)
target_include_directories(cera_fuzz PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(cera_fuzz PRIVATE cera_collect -fsanitize=fuzzer)
