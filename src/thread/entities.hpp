#pragma once

#include <string>
#include <string_view>

namespace cera {

// Decodes numeric character references, and the named ones of Latin-1 and common typography.
// Any other stays as it was written.
void append_unescaped(std::string& text, std::string_view html);
std::string unescape_html(std::string_view html);

std::string escape_html(std::string_view text);

}  // namespace cera
