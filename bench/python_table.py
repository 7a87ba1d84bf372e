"""The study's table from Discourse batch files, the usual way. Usage: python_table.py FOLDER OUT.csv"""

import json
import sys
from pathlib import Path
from typing import Any

import pandas as pd
from bs4 import BeautifulSoup

KEYWORDS = ("cuda", "gpu", "device", "cudnn", "nvidia", "out of memory", "cublas", "cusparse", "nccl")


def row_of(topic: dict[str, Any]) -> dict[str, Any]:
    posts = topic["post_stream"]["posts"]
    pages = [BeautifulSoup(post["cooked"], "html.parser") for post in posts]
    texts = [page.get_text() for page in pages]
    accepted = next((post for post in posts if post.get("accepted_answer")), None)
    return {
        "topic_id": topic["id"],
        "title": topic["title"],
        "category_id": topic.get("category_id"),
        "created_at": topic["created_at"],
        "views": topic.get("views"),
        "reply_count": len(posts) - 1,
        "like_count": topic.get("like_count"),
        "is_cuda_related": any(word in f"{topic['title']} {texts[0]}".lower() for word in KEYWORDS),
        "code_block_count": len(pages[0].find_all("pre")),
        "question_length": len(texts[0]),
        "has_error_trace": "Traceback" in texts[0] or "Error:" in texts[0],
        "is_resolved": accepted is not None,
        "resolved_at": accepted and accepted["created_at"],
        "replied_at": posts[1]["created_at"] if len(posts) > 1 else None,
    }


def main(folder: str, out: str) -> None:
    batches = (json.loads(path.read_text()) for path in sorted(Path(folder).glob("topics_batch_*.json")))
    table = pd.DataFrame(row_of(topic) for batch in batches for topic in batch)
    asked = pd.to_datetime(table["created_at"])
    table["has_code_block"] = table["code_block_count"] > 0
    table["hour_of_day"] = asked.dt.hour
    table["day_of_week"] = asked.dt.day_name()
    for name, column in [("resolution", "resolved_at"), ("first_response", "replied_at")]:
        wait = pd.to_datetime(table.pop(column), utc=True) - asked
        table[f"time_to_{name}_hours"] = wait.dt.total_seconds() / 3600
    table.to_csv(out, index=False)


if __name__ == "__main__":
    main(*sys.argv[1:])
