"""Calls neuralmind-mcp with the official Python client. Usage: check.py BIN PROJECT"""

import asyncio
import json
import os
import shutil
import sys
import tempfile

from mcp import ClientSession, StdioServerParameters
from mcp.client.stdio import stdio_client
from mcp.types import TextContent


async def check(server: StdioServerParameters) -> None:
    async with stdio_client(server) as (reader, writer), ClientSession(reader, writer) as session:
        await session.initialize()
        listed = [tool.name for tool in (await session.list_tools()).tools]
        assert "neuralmind_query" in listed and "neuralmind_stats" not in listed, listed

        async def call(tool: str, failed: bool, key: str, **arguments: str) -> str:
            result = await session.call_tool("neuralmind_" + tool, dict(arguments))
            block = result.content[0]
            assert isinstance(block, TextContent) and bool(result.is_error) == failed, result
            return str(json.loads(block.text)[key])

        context, dependents = await asyncio.gather(
            call("query", False, "context", question="where are retries limited?"),
            call("impact", False, "dependents", symbol="add_tax"),
        )
        assert context.startswith("shop/network.py:6-13"), context
        assert "shop/cart.py:12" in dependents, dependents
        assert await call("stats", False, "built") == "True"
        assert await call("query", True, "code") == "invalid_request"


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        project = shutil.copytree(sys.argv[2], os.path.join(home, "shop"))
        program = os.path.abspath(os.path.join(sys.argv[1], "neuralmind-mcp"))
        settings = {"HOME": home, "NEURALMIND_VECTORS": "off"}
        asyncio.run(check(StdioServerParameters(command=program, cwd=project, env=settings)))
    print("The official Python client and the server agree.")


if __name__ == "__main__":
    main()
