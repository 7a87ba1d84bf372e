#include "thread/blocks.hpp"

#include <libxml/HTMLparser.h>

#include "base/handle.hpp"
#include "base/text.hpp"
#include "support/fixtures.hpp"
#include "support/folder.hpp"
#include "support/testing.hpp"
#include "thread/thread_json.hpp"

namespace cera {

std::ostream& operator<<(std::ostream& out, const Block& block) {
  return out << static_cast<int>(block.kind) << ":" << block.text;
}

namespace {

using Blocks = std::vector<Block>;
using enum BlockKind;

std::string without_space(std::string text) {
  text = replace_all(text, "\u00a0", "");
  std::erase_if(text, is_space);
  return text;
}

std::string our_text(const std::string& html) {
  std::string text;
  for (const Block& block : html_blocks(html)) text += block.text;
  return without_space(text);
}

std::string libxml2_text(const std::string& html) {
  const std::string page = "<div>" + html + "</div>";
  const Handle<xmlDoc, xmlFreeDoc> document(
      htmlReadMemory(page.data(), static_cast<int>(page.size()), nullptr, "UTF-8",
                     HTML_PARSE_RECOVER | HTML_PARSE_NOERROR | HTML_PARSE_NOWARNING));
  const Handle<xmlChar, std::free> text(xmlNodeGetContent(xmlDocGetRootElement(document.get())));
  return without_space(reinterpret_cast<const char*>(text.get()));
}

}  // namespace

TEST(Html, SeparatesProseCodeQuotesAndBorrowedText) {
  EXPECT_EQ(html_blocks("<p>One<br>\ntwo <code>x</code></p><pre><code>  if a &lt; b:\n    go()\n</code></pre>"
                        "<blockquote><p>KeyError</p></blockquote><aside "
                        "class=\"quote\"><blockquote>theirs</blockquote></aside><p>end</p>"),
            (Blocks{{prose, "One\ntwo x"},
                    {code, "  if a < b:\n    go()"},
                    {quote, "KeyError"},
                    {borrowed, "theirs"},
                    {prose, "end"}}));
}

TEST(Html, AgreesWithLibxml2) {
  for (const char* html : {"<p title='a > b'>x &amp;amp; y &#x1F600; &hellip; &unknown;</p>",
                           "<p>a<!-- <b>hidden</b> -->b</p>", "<ul><li>one<li>two</ul><pre>open",
                           "<table><tr><td>1</td><td>é&nbsp;2</td></tr></table>", "<p>1 &lt; 2</div></p>"}) {
    EXPECT_EQ(our_text(html), libxml2_text(html)) << html;
  }
}

TEST(Html, AgreesWithLibxml2OnARealForum) {
  SKIP_WITHOUT_SHARED_DATA();
  int compared = 0;
  for (const Thread& thread : read_paths({shared_path("data/discourse-urho3d.tar.zst")}).threads) {
    for (const Post& post : thread.posts) {
      // An image's file name and size are left out on purpose.
      if (contains_any(*post.body, {"class=\"meta\"", "<script", "<style", "<svg"})) continue;
      ASSERT_EQ(our_text(*post.body), libxml2_text(*post.body)) << "post " << post.id;
      ++compared;
    }
  }
  EXPECT_GT(compared, 30'000);
}

TEST(Markdown, SeparatesProseCodeAndQuotes) {
  EXPECT_EQ(
      markdown_blocks("It **fails**\r\nhere\n\n```python\nx = 1\n```\n> KeyError\n\n<!-- template -->\nend"),
      (Blocks{{prose, "It fails\nhere"}, {code, "x = 1"}, {quote, "KeyError"}, {prose, "end"}}));
}

TEST(ThreadJson, ReadsBackIdentically) {
  const Thread thread =
      read_text(topic_json(7, R"("accepted_answer": {"post_number": 2}, "tags": ["a"],)")).threads.at(0);
  EXPECT_TRUE(thread_from_json(ParsedJson(to_json_text(thread)).root) == thread);
}

}  // namespace cera
