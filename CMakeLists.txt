cmake_minimum_required(VERSION 3.25)
project(cera VERSION 0.1.0 DESCRIPTION "CUDA Error Resolution Analysis" LANGUAGES CXX)

option(CERA_TESTS "Build the tests" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
# Designated initialisers leave fields at their defaults on purpose. g++ 12 sees overlaps in
# std::string and unset values in std::optional that are not there (GCC bugs 105329 and 80635).
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Werror -Wno-missing-field-initializers
                    -Wno-restrict -Wno-maybe-uninitialized)

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(Boost 1.74 REQUIRED)
find_package(Eigen3 3.4 REQUIRED NO_MODULE)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(simdjson REQUIRED)
find_package(CLI11 REQUIRED)
find_package(tomlplusplus REQUIRED)
# Debian ships a CMake package for XGBoost that does not load.
find_library(XGBOOST_LIBRARY xgboost REQUIRED)
foreach(library cpp-httplib expat libarchive libcmark-gfm libcurl libutf8proc libzstd re2 sqlite3 zlib)
  pkg_check_modules(${library} REQUIRED IMPORTED_TARGET ${library})
endforeach()
# re2.pc asks for C++11, which would override the project's standard.
set_property(TARGET PkgConfig::re2 PROPERTY INTERFACE_COMPILE_OPTIONS "")

include(cmake/Embed.cmake)
include(cmake/Web.cmake)
add_subdirectory(src)

if(CERA_TESTS)
  enable_testing()
  add_subdirectory(bench)
  add_subdirectory(model/trainer)
  add_subdirectory(tests)
endif()
