import asyncio
from unittest.mock import Mock, call

from indonet.api.joined_writes import JoiningTransport


def test_short_writes_are_joined_and_nothing_is_lost_or_reordered():
    wire, long = Mock(is_closing=lambda: False), b"x" * 100_000

    async def answer():
        transport = JoiningTransport(wire)
        transport.write(b"head")
        transport.write(b"body")
        await asyncio.sleep(0)
        for data in (b"before", long, b"last"):
            transport.write(data)
        transport.close()
        await asyncio.sleep(0)

    asyncio.run(answer())
    assert wire.method_calls == [*map(call.write, (b"headbody", b"before", long, b"last")), call.close()]
