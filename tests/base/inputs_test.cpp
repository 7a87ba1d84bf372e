#include "base/inputs.hpp"

#include <archive.h>
#include <archive_entry.h>

#include "base/handle.hpp"
#include "support/folder.hpp"
#include "support/testing.hpp"

namespace cera {
namespace {

std::string pack(const std::string& content, int format, int filter) {
  std::string packed(content.size() + 65536, '\0');
  std::size_t size = 0;
  const Handle<archive, archive_write_free> writer(archive_write_new());
  archive_write_set_format(writer.get(), format);
  archive_write_add_filter(writer.get(), filter);
  archive_write_set_bytes_in_last_block(writer.get(), 1);
  archive_write_open_memory(writer.get(), packed.data(), packed.size(), &size);
  const Handle<archive_entry, archive_entry_free> entry(archive_entry_new());
  archive_entry_set_pathname(entry.get(), "inner/member");
  archive_entry_set_filetype(entry.get(), AE_IFREG);
  archive_entry_set_size(entry.get(), static_cast<std::int64_t>(content.size()));
  archive_write_header(writer.get(), entry.get());
  archive_write_data(writer.get(), content.data(), content.size());
  archive_write_close(writer.get());
  return packed.substr(0, size);
}

struct Visit {
  std::string text;
  std::string failures;
};

Visit visit_bytes(const std::string& bytes) {
  const TempFolder folder;
  Visit visit;
  visit_input(folder.write("misleading.json", bytes),
              {[&](const std::string&, Stream& text) { visit.text += text.peek(SIZE_MAX); },
               [&](const std::string&, const std::string& cause) { visit.failures += cause; }});
  return visit;
}

std::string numbers() {
  std::string text;
  for (int number = 0; number < 100'000; ++number) text += std::to_string(number * 7919LL % 100'003) + "\n";
  return text;
}

}  // namespace

TEST(Inputs, UnpacksByContent) {
  const std::string text = numbers();
  const std::string gzip = pack(text, ARCHIVE_FORMAT_RAW, ARCHIVE_FILTER_GZIP);
  for (const std::string& packed : {gzip, pack(text, ARCHIVE_FORMAT_RAW, ARCHIVE_FILTER_ZSTD),
                                    pack(text, ARCHIVE_FORMAT_ZIP, ARCHIVE_FILTER_NONE),
                                    pack(text, ARCHIVE_FORMAT_TAR_USTAR, ARCHIVE_FILTER_ZSTD),
                                    pack(gzip, ARCHIVE_FORMAT_ZIP, ARCHIVE_FILTER_NONE)}) {
    const Visit visit = visit_bytes(packed);
    EXPECT_TRUE(visit.text == text);
    EXPECT_EQ(visit.failures, "");
  }
}

TEST(Inputs, ACutArchiveGivesItsStartAndSaysSo) {
  const std::string text = numbers();
  for (const int format : {ARCHIVE_FORMAT_RAW, ARCHIVE_FORMAT_TAR_USTAR}) {
    const std::string packed = pack(text, format, ARCHIVE_FILTER_GZIP);
    const Visit visit = visit_bytes(packed.substr(0, packed.size() / 2));
    EXPECT_GT(visit.text.size(), text.size() / 3);
    EXPECT_TRUE(text.starts_with(visit.text));
    EXPECT_NE(visit.failures, "");
  }
}

TEST(Inputs, DecodesUtf16AndDropsMarks) {
  using namespace std::string_literals;
  EXPECT_EQ(visit_bytes("\xff\xfeh\0\xe9\0\x3d\xd8\x00\xde"s).text, "hé😀");
  EXPECT_EQ(visit_bytes("\xfe\xff\0h\0i"s).text, "hi");
  EXPECT_EQ(visit_bytes("\xef\xbb\xbfhi").text, "hi");
}

}  // namespace cera
