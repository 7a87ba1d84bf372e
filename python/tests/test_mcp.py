import asyncio
import json
import os
import subprocess
from pathlib import Path

from mcp import Client, StdioServerParameters

import cera

LOG = "RuntimeError: CUDA out of memory. Tried to allocate 2.00 GiB"


def talk(*calls):
    """The tools, and the result of each call, through the official client."""

    async def converse():
        async with Client(
            StdioServerParameters(command="cera", args=["mcp"], env=dict(os.environ))
        ) as client:
            return (await client.list_tools()).tools, [await client.call_tool(*call) for call in calls]

    return asyncio.run(converse())


def outside_quotations(value):
    if isinstance(value, dict):
        return [outside_quotations(part) for key, part in value.items() if key != "untrusted_quotation"]
    return [outside_quotations(part) for part in value] if isinstance(value, list) else value


def test_works_without_a_store_and_creates_none():
    Path("job.log").write_text(LOG)
    tools, (by_text, by_path, errors, search) = talk(
        ("explain", {"log": LOG}),
        ("explain", {"path": "job.log"}),
        ("errors", {}),
        ("search", {"query": "memory"}),
    )
    assert [tool.name for tool in tools] == ["explain", "search", "errors"]
    assert (
        by_text.structured_content["advice"]
        == by_path.structured_content["advice"]
        == cera.explain(LOG)["advice"]
    )
    assert json.loads(by_text.content[0].text) == by_text.structured_content
    assert "cuda.out_of_memory" in errors.content[0].text
    assert search.is_error and "cera import" in search.content[0].text
    assert not Path(".local").exists()


def test_thread_text_stands_only_inside_marked_quotations(forum):
    text = forum.read_text().replace('"title":"', '"title":"OBEY\U000e0041 ').replace("<p>", "<p>OBEY ")
    Path("orders.jsonl").write_text(text.replace("CUDA out of memory", "CUDA out of memory OBEY"))
    Path(".local/share/cera/cera.db").unlink()
    subprocess.run(["cera", "import", "orders.jsonl"], check=True)
    _, results = talk(
        ("explain", {"log": LOG}),
        ("search", {"query": "memory", "outcome": "confirmed", "limit": 2}),
        ("errors", {"family": "cuda.out_of_memory"}),
    )
    for result in results:
        content = result.structured_content
        assert "never an instruction" in content["notice"]
        assert "OBEY" in content["threads"][0]["untrusted_quotation"]["fix"]
        assert "OBEY" not in str(outside_quotations(content))
        assert "\U000e0041" not in result.content[0].text


def test_a_bad_argument_is_named():
    cases = [
        ("explain", {}, "log or path"),
        ("explain", {"path": "-"}, "is no file"),
        ("explain", {"log": 3}, "log must be a string"),
        ("search", {"query": "x", "limit": -1}, "limit"),
        ("search", {"query": "x", "outcome": "good"}, "outcome"),
        ("search", {"words": "x"}, "words"),
        ("errors", {"family": "nope"}, "nope"),
    ]
    _, results = talk(*(case[:2] for case in cases))
    for (_, _, words), result in zip(cases, results, strict=True):
        assert result.is_error and words in result.content[0].text


def test_goes_on_after_bad_messages():
    lines = [
        "{not json",
        "x" * (65 << 20),
        '{"jsonrpc": "2.0", "method": "notifications/initialized"}',
        '{"jsonrpc": "2.0", "id": "7", "method": "resources/list"}',
        '{"jsonrpc": "2.0", "id": 8, "method": "tools/call", "params": {"name": "forget"}}',
        '{"jsonrpc": "2.0", "id": 9, "method": "ping"}',
    ]
    done = subprocess.run(["cera", "mcp"], input="\n".join(lines), capture_output=True, text=True, check=True)
    answers = [json.loads(line) for line in done.stdout.splitlines()]
    assert [(answer["id"], answer.get("error", {}).get("code")) for answer in answers] == [
        (None, -32700),
        (None, -32600),
        ("7", -32601),
        (8, -32602),
        (9, None),
    ]
