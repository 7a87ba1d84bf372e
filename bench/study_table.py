"""Makes a table of the size and shape of the study's forum_data.csv."""

from pathlib import Path

import numpy as np
import pandas as pd

CATEGORIES = 35
WORDS = 5000


def write_study_table(path: Path, rows: int = 60_030, seed: int = 1) -> None:
    """About 35% of the rows are CUDA-related and 22% are resolved, as in the study."""
    random = np.random.default_rng(seed)
    category = (CATEGORIES * random.random(rows) ** 3).astype(int)
    blocks = random.poisson(1.2, rows)
    is_cuda = random.random(rows) < random.uniform(0.1, 0.5, CATEGORIES)[category] + 0.08 * (blocks > 0)
    resolved = random.random(rows) < 0.17 + 0.002 * category + 0.06 * (blocks > 0) - 0.02 * is_cuda
    replied = resolved | (random.random(rows) < 0.65)
    hours = np.exp(random.normal(2.1, 2.2, rows))
    created = pd.Timestamp("2017-01-01", tz="UTC") + pd.to_timedelta(
        np.sort(random.integers(0, 8 * 365 * 86400, rows)), unit="s"
    )
    vocabulary = ["".join(letters) for letters in random.choice(list("abcdefghiklmnoprstu"), (WORDS, 6))]
    titles = (WORDS * random.random((rows, 8)) ** 4).astype(int)
    pd.DataFrame(
        {
            "topic_id": np.arange(1, rows + 1),
            "title": [" ".join(vocabulary[word] for word in title) for title in titles],
            "category_id": category + 1,
            "created_at": created.strftime("%Y-%m-%dT%H:%M:%SZ"),
            "views": np.exp(random.normal(6 + resolved, 1.1)).astype(int),
            "reply_count": replied * (1 + random.poisson(2, rows)),
            "like_count": random.poisson(0.4 + resolved),
            "is_cuda_related": is_cuda,
            "has_code_block": blocks > 0,
            "code_block_count": blocks,
            "question_length": np.exp(random.normal(6.2 + 0.4 * blocks, 0.8)).astype(int),
            "has_error_trace": random.random(rows) < 0.15 + 0.2 * is_cuda,
            "has_accepted_answer": resolved,
            "is_resolved": resolved,
            "hour_of_day": created.hour,
            "day_of_week": created.day_name(),
            "time_to_resolution_hours": np.where(resolved, hours, np.nan),
            "time_to_first_response_hours": np.where(replied, hours * random.random(rows), np.nan),
        }
    ).to_csv(path, index=False)
