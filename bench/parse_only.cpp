// The floor for an import: simdjson parses the files, and nothing is done with them.

#include <simdjson.h>

#include <cstdio>
#include <span>

int main(int argc, char** argv) {
  simdjson::dom::parser parser;
  for (const char* path : std::span(argv, argc).subspan(1)) {
    if (const simdjson::error_code error = parser.load(path).error()) {
      std::fputs(simdjson::error_message(error), stderr);
      return 1;
    }
  }
  return 0;
}
