#include "thread/entities.hpp"

#include <charconv>
#include <optional>
#include <unordered_map>

#include "base/text.hpp"
#include "base/unicode.hpp"

namespace cera {
namespace {

std::unordered_map<std::string_view, char32_t> named_entities() {
  std::unordered_map<std::string_view, char32_t> entities{
      {"amp", U'&'},   {"quot", U'"'},  {"apos", U'\''}, {"hellip", U'…'}, {"ndash", U'–'}, {"mdash", U'—'},
      {"lsquo", U'‘'}, {"rsquo", U'’'}, {"ldquo", U'“'}, {"rdquo", U'”'},  {"bull", U'•'},  {"euro", U'€'},
      {"trade", U'™'}, {"larr", U'←'},  {"rarr", U'→'},  {"uarr", U'↑'},   {"darr", U'↓'},  {"harr", U'↔'},
      {"minus", U'−'}, {"le", U'≤'},    {"ge", U'≥'},    {"ne", U'≠'},     {"infin", U'∞'}, {"ensp", U' '},
      {"emsp", U' '},  {"thinsp", U' '}};
  constexpr std::string_view latin1 =
      "nbsp iexcl cent pound curren yen brvbar sect uml copy ordf laquo not shy reg macr deg plusmn sup2 "
      "sup3 "
      "acute micro para middot cedil sup1 ordm raquo frac14 frac12 frac34 iquest Agrave Aacute Acirc Atilde "
      "Auml Aring AElig Ccedil Egrave Eacute Ecirc Euml Igrave Iacute Icirc Iuml ETH Ntilde Ograve Oacute "
      "Ocirc Otilde Ouml times Oslash Ugrave Uacute Ucirc Uuml Yacute THORN szlig agrave aacute acirc atilde "
      "auml aring aelig ccedil egrave eacute ecirc euml igrave iacute icirc iuml eth ntilde ograve oacute "
      "ocirc otilde ouml divide oslash ugrave uacute ucirc uuml yacute thorn yuml";
  char32_t code_point = 0xA0;
  for (const std::string_view name : split(latin1, ' ')) entities.emplace(name, code_point++);
  return entities;
}

std::optional<char32_t> decode_entity(std::string_view name) {
  // Code is full of these.
  if (name == "gt") return U'>';
  if (name == "lt") return U'<';
  if (!name.starts_with('#')) {
    static const auto entities = named_entities();
    const auto found = entities.find(name);
    return found == entities.end() ? std::nullopt : std::optional(found->second);
  }
  const bool is_hex = name.size() > 1 && to_lower(name[1]) == 'x';
  std::uint32_t value = 0;
  const char* last = name.data() + name.size();
  const auto [end, error] = std::from_chars(name.data() + (is_hex ? 2 : 1), last, value, is_hex ? 16 : 10);
  if (error != std::errc{} || end != last) return std::nullopt;
  return value == 0 ? 0xFFFD : value;
}

}  // namespace

void append_unescaped(std::string& text, std::string_view html) {
  constexpr std::size_t longest_name = 12;
  for (std::size_t at = html.find('&'); at != std::string_view::npos; at = html.find('&')) {
    text += html.substr(0, at);
    html.remove_prefix(at + 1);
    const std::size_t end = html.substr(0, longest_name).find(';');
    const auto character = end == std::string_view::npos ? std::nullopt : decode_entity(html.substr(0, end));
    append_utf8(text, character.value_or('&'));
    if (character) html.remove_prefix(end + 1);
  }
  text += html;
}

std::string unescape_html(std::string_view html) {
  std::string text;
  append_unescaped(text, html);
  return text;
}

std::string escape_html(std::string_view text) {
  return replace_all(replace_all(replace_all(text, "&", "&amp;"), "<", "&lt;"), ">", "&gt;");
}

}  // namespace cera
