#include "base/decode.hpp"

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

#include <array>
#include <memory>

#include "base/error.hpp"
#include "base/unicode.hpp"

namespace cera {
namespace {

constexpr std::string_view gzip_magic = "\x1f\x8b";
constexpr const char* cut_short = "the compressed data is cut short";

Stream gunzip(Stream& input) {
  const std::shared_ptr<z_stream> zlib(new z_stream{}, [](z_stream* state) {
    inflateEnd(state);
    delete state;
  });
  if (inflateInit2(zlib.get(), MAX_WBITS + 16) != Z_OK) throw Error("cannot start zlib");
  return Stream([&input, zlib](std::string& buffer) {
    const std::string_view packed = input.peek(1);
    std::array<char, Stream::chunk_size> chunk;
    zlib->next_in = reinterpret_cast<const Bytef*>(packed.data());
    zlib->avail_in = packed.size();
    zlib->next_out = reinterpret_cast<Bytef*>(chunk.data());
    zlib->avail_out = chunk.size();
    const int status = inflate(zlib.get(), Z_NO_FLUSH);
    input.consume(packed.size() - zlib->avail_in);
    buffer.append(chunk.data(), chunk.size() - zlib->avail_out);
    if (status == Z_STREAM_END)
      return input.peek(2).starts_with(gzip_magic) && inflateReset(zlib.get()) == Z_OK;
    if (status == Z_BUF_ERROR) throw Error(cut_short);
    if (status != Z_OK)
      throw Error(std::string("the gzip data is damaged: ") + (zlib->msg ? zlib->msg : "no detail"));
    return true;
  });
}

Stream unzstd(Stream& input) {
  const std::shared_ptr<ZSTD_DCtx> zstd(ZSTD_createDCtx(), ZSTD_freeDCtx);
  // Large dumps are often packed with `--long`.
  ZSTD_DCtx_setParameter(zstd.get(), ZSTD_d_windowLogMax, 31);
  return Stream([&input, zstd, inside_frame = true](std::string& buffer) mutable {
    const std::string_view packed = input.peek(1);
    if (packed.empty() && !inside_frame) return false;
    std::array<char, Stream::chunk_size> chunk;
    ZSTD_inBuffer in{packed.data(), packed.size(), 0};
    ZSTD_outBuffer out{chunk.data(), chunk.size(), 0};
    const std::size_t status = ZSTD_decompressStream(zstd.get(), &out, &in);
    input.consume(in.pos);
    buffer.append(chunk.data(), out.pos);
    if (ZSTD_isError(status))
      throw Error(std::string("the zstd data is damaged: ") + ZSTD_getErrorName(status));
    inside_frame = status != 0;
    if (packed.empty() && out.pos == 0 && inside_frame) throw Error(cut_short);
    return true;
  });
}

// Without a mark, UTF-16 shows in ASCII characters that alternate with zero bytes.
bool has_zeros_at(std::string_view head, std::size_t parity) {
  constexpr std::size_t probe = 8;
  if (head.size() < probe) return false;
  for (std::size_t at = 0; at < probe; ++at) {
    if ((head[at] == '\0') != (at % 2 == parity)) return false;
  }
  return true;
}

}  // namespace

std::optional<Stream> decompressed(Stream& input) {
  const std::string_view head = input.peek(4);
  if (head.starts_with(gzip_magic)) return gunzip(input);
  // The second is the skippable frame that pzstd writes first.
  if (head.starts_with("\x28\xb5\x2f\xfd") || head.starts_with("\x50\x2a\x4d\x18")) return unzstd(input);
  return std::nullopt;
}

std::optional<Stream> from_utf16(Stream& input) {
  const std::string_view head = input.peek(8);
  const bool big_endian = head.starts_with("\xfe\xff") || has_zeros_at(head, 0);
  if (!big_endian && !head.starts_with("\xff\xfe") && !has_zeros_at(head, 1)) return std::nullopt;
  return Stream([&input, big_endian](std::string& buffer) {
    const std::string_view bytes = input.peek(4);
    const auto unit_at = [&](std::size_t at) -> char32_t {
      const unsigned char high = bytes[big_endian ? at : at + 1];
      const unsigned char low = bytes[big_endian ? at + 1 : at];
      return high * 256U + low;
    };
    std::size_t at = 0;
    while (at + 2 <= bytes.size()) {
      char32_t character = unit_at(at);
      const bool leads_pair = character >= 0xD800 && character < 0xDC00;
      const bool has_next = at + 4 <= bytes.size();
      if (leads_pair && !has_next && at > 0) break;
      at += 2;
      if (leads_pair && has_next && unit_at(at) >= 0xDC00 && unit_at(at) < 0xE000) {
        character = 0x10000 + (character - 0xD800) * 0x400 + (unit_at(at) - 0xDC00);
        at += 2;
      }
      append_utf8(buffer, character);
    }
    input.consume(at);
    return at > 0;
  });
}

void skip_utf8_mark(Stream& input) {
  if (input.peek(3).starts_with("\xef\xbb\xbf")) input.consume(3);
}

}  // namespace cera
